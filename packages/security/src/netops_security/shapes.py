"""Secrets that are known by their shape, wherever they stand."""

from netops_security.cues import Rule

# Repeats are bounded or anchored, to keep time linear.
SHAPES = [
    Rule(
        r"(?s)(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----.*?(?:-----END [A-Z ]{1,50}-----|\Z))",
        "-----BEGIN",
    ),
    # crypt(3) hashes, IOS types 5, 8 and 9, and Junos's reversible $9$
    Rule(r"""(\$(?:\d{1,2}[aby]?|[a-z]|sha1|apr1|argon2\w{1,2})\$[^\s"'\\;<]{6,})""", "$"),
    Rule(r"(?<![\w-])(eyJ[\w-]{5,}+\.[\w-]{5,}+\.[\w-]*)", "eyJ"),
    Rule(
        r"(?<![\w-])((?:sk-(?:ant|proj)-|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|AIza|hvs\.)[\w-]{10,})",
        *("sk-", *(f"gh{kind}_" for kind in "pousr"), "github_", "glpat", "xox", "AIza", "hvs."),
    ),
    Rule(
        r"(?<![\w-])([sr]k[-_](?:live_|test_)?[A-Za-z0-9]{20,}|(?:AKIA|ASIA)[A-Z0-9]{16}\b)",
        *("sk-", "sk_", "rk-", "rk_", "AKIA", "ASIA"),
    ),
    # A URL that is its own key has a long random part, in both cases and with digits.
    Rule(
        r"://[^\s\"'<>]{0,300}?[/+=:](?=[\w-]{0,200}?[a-z])(?=[\w-]{0,200}?[A-Z])"
        r"((?=[\w-]{0,200}?(?=[A-Za-z]{0,40}\d)[A-Za-z\d]{20})[\w-]{24,}+)(?![.@])",
        "://",
    ),
    Rule(r"telegram\.org/bot([\w:-]+)", "telegram"),
    Rule(r"hooks\.slack\.com/services/([\w/]+)", "hooks."),
    Rule(r"""://[^\s:/@"']{0,100}:([^\s/"']{1,300})@""", "://"),
    Rule(
        r"\b(?:Bearer|Basic|Token) ++(?=[\w.~+/=-]{0,200}[\d=_-]|[a-zA-Z]{20})([\w.~+/=-]{12,})",
        *("Bearer", "Basic", "Token"),
    ),
    Rule(r"\bcurl [^\n]{0,200}?(?:-u|--user) ['\"]?[^\s:]{1,100}:([^\s'\"]+)", "curl "),
]
