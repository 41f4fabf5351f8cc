"""Faults of the web servers."""

from netops_lab.campus import services
from netops_lab.campus.faults.kind import Blame, Scene, blame, fault
from netops_lab.campus.network import Campus
from netops_lab.campus.symptoms import CANNOT_OPEN, HANGS, SOMETIMES


@fault([CANNOT_OPEN], "service-down daemon-down")
def web_server_down(campus: Campus, scene: Scene) -> Blame:
    campus.stop(scene.site.server, "web")
    return blame(scene.site.server)


@fault([HANGS], "service-down service-slow service-error", "inside")
def web_server_frozen(campus: Campus, scene: Scene) -> Blame:
    """The kernel still accepts its connections."""
    server = scene.site.server
    group = f"-- -$(</run/lab/{server}/web.pid)"
    campus.run(server, f"kill -STOP {group}", undo=f"kill -CONT {group}")
    return blame(server)


@fault([CANNOT_OPEN], "service-error service-down", "inside")
def web_backend_down(campus: Campus, scene: Scene) -> Blame:
    server = scene.site.server
    campus.serve(services.web_server(scene.plan, server, "location / { proxy_pass http://127.0.0.1:8080; }"))
    return blame(server)


@fault([CANNOT_OPEN], "service-down service-error", "inside")
def web_listens_on_loopback(campus: Campus, scene: Scene) -> Blame:
    server = services.web_server(scene.plan, scene.site.server)
    campus.serve(server.edited("listen 80;", "listen 127.0.0.1:80;"))
    return blame(server.node)


@fault([SOMETIMES], "rate-limit service-error", "inside")
def web_limits_requests(campus: Campus, scene: Scene) -> Blame:
    """A single request is served, and most of a burst is not."""
    server = services.web_server(scene.plan, scene.site.server, "limit_req zone=clients burst=2 nodelay;")
    zone = "limit_req_zone $binary_remote_addr zone=clients:1m rate=1r/s;"
    campus.serve(server.edited("http {", f"http {{\n  {zone}"))
    return blame(server.node)
