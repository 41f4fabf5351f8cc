"""oauth2-proxy before a service, with a stand-in identity provider at which anyone may sign in by name."""

from contextlib import contextmanager

from support.real.machine import DOWNLOADS, MACHINE_ENV, conda_programs, daemon, free_port, run


def _identity_provider():
    home = DOWNLOADS / "oidc-provider-mock"
    if not (home / "bin/oidc-provider-mock").exists():
        python = conda_programs("python-3.12", "python=3.12") / "python"
        run(MACHINE_ENV["UV"], "venv", "--clear", "--python", python, home)
        # With a later authlib, its login gives 500.
        run(
            MACHINE_ENV["UV"],
            "pip",
            "install",
            "--compile-bytecode",
            "--python",
            home,
            "oidc-provider-mock==0.4.8",
            "authlib<1.10",
        )
    return home / "bin/oidc-provider-mock"


@contextmanager
def oauth2_proxy(upstream):
    """Gives its URL, and the identity provider's."""
    program, port, issuer_port = (
        conda_programs("oauth2-proxy", "oauth2-proxy") / "oauth2-proxy",
        free_port(),
        free_port(),
    )
    url, issuer = f"http://127.0.0.1:{port}", f"http://127.0.0.1:{issuer_port}"
    options = (
        f"--provider oidc --oidc-issuer-url {issuer} --client-id agent --client-secret s --cookie-secret {'c' * 32} "
        f"--cookie-secure=false --email-domain * --http-address 127.0.0.1:{port} --upstream {upstream} "
        f"--redirect-url {url}/oauth2/callback --skip-provider-button --skip-auth-route POST=^/v1/alerts/"
    )
    with (
        daemon(_identity_provider(), "--port", issuer_port, port=issuer_port),
        daemon(program, *options.split(), port=port),
    ):
        yield url, issuer
