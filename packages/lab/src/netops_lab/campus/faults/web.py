"""Faults of the web servers."""

from dataclasses import replace

from netops_lab.campus import services
from netops_lab.campus.faults.kind import CampusScene, ExpectedBlame, blame, fault
from netops_lab.campus.network import Campus
from netops_lab.campus.symptoms import CANNOT_OPEN, FAILS_IN_SPELLS, HANGS, SOMETIMES, STARTS_LATE


@fault([CANNOT_OPEN], "service-down daemon-down")
def web_server_down(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    campus.stop(scene.site.server, "web")
    return blame(scene.site.server)


@fault([HANGS], "service-down service-slow service-error", "inside")
def web_server_frozen(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The kernel still accepts its connections."""
    server = scene.site.server
    group = f"-- -$(</run/lab/{server}/web.pid)"
    campus.run(server, f"kill -STOP {group}", undo=f"kill -CONT {group}")
    return blame(server)


@fault([CANNOT_OPEN], "service-error service-down", "inside")
def web_backend_down(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    server = scene.site.server
    campus.serve(services.web_server(scene.plan, server, "location / { proxy_pass http://127.0.0.1:8080; }"))
    return blame(server)


@fault([CANNOT_OPEN], "service-down service-error", "inside")
def web_listens_on_loopback(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    server = services.web_server(scene.plan, scene.site.server)
    campus.serve(server.edited("listen 80;", "listen 127.0.0.1:80;"))
    return blame(server.node)


@fault([SOMETIMES], "rate-limit service-error", "inside")
def web_limits_requests(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A single request is served, and most of a burst is not."""
    server = services.web_server(scene.plan, scene.site.server, "limit_req zone=clients burst=2 nodelay;")
    zone = "limit_req_zone $binary_remote_addr zone=clients:1m rate=1r/s;"
    campus.serve(server.edited("http {", f"http {{\n  {zone}"))
    return blame(server.node)


@fault([CANNOT_OPEN], "table-full service-error service-down service-slow", "inside")
def idle_clients_hold_all_connections(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Another PC starts requests and never ends them."""
    server, hog = (
        services.web_server(scene.plan, scene.site.server, "client_header_timeout 1h;"),
        scene.neighbour,
    )
    campus.serve(server.edited("events {}", "events { worker_connections 64; }"))
    request = f"exec {{fd}}<>/dev/tcp/{scene.site.address}/80 && printf 'GET / HTTP/1.1\\r\\n' >&$fd"
    script = f"trap '' PIPE\nfor _ in {{1..80}}; do {request}; sleep 0.01; done\nsleep infinity\n"
    campus.serve(services.CampusDaemon(hog, "poller", "bash /var/tmp/poller", {"/var/tmp/poller": script}))
    return blame(server.node, hog)


@fault([SOMETIMES], "service-error service-down", "inside")
def web_pool_has_bad_member(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """One of two backends answers with an error, and no health check takes it out."""
    proxy = "location / { proxy_pass http://app; proxy_buffering off; }"
    server = services.web_server(scene.plan, scene.site.server, proxy)
    pool = (
        "upstream app { server 127.0.0.1:8081; server 127.0.0.1:8082; }\n"
        "  server { listen 127.0.0.1:8081; root /var/www; }\n"
        "  server { listen 127.0.0.1:8082; root /var/www/releases/old; }"
    )
    campus.serve(server.edited("http {", f"http {{\n  {pool}"))
    return blame(server.node)


@fault([CANNOT_OPEN], "disk-full volume-full service-error", "inside")
def full_disk_empties_page(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A release was copied to a full volume. The server answers 200, with nothing."""
    server = scene.site.server
    campus.run(
        server,
        "mount -t tmpfs -o size=1m,mode=755 www /var/www; head -c 1M /dev/zero >/var/www/backup.tar\n"
        f"echo '<title>{server}</title>' >/var/www/index.html || true",
        undo="umount -l /var/www",
    )
    return blame(server)


@fault([CANNOT_OPEN], "service-error", "inside ipv6")
def web_files_unreadable(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A release was copied with root's umask, so the server answers 403."""
    page = "/var/www/index.html"
    campus.run(scene.site.server, f"chmod 600 {page}", undo=f"chmod 644 {page}")
    return blame(scene.site.server)


@fault([CANNOT_OPEN], "service-error service-down cert-not-loaded setting-mismatch", "inside")
def web_redirects_to_closed_port(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The redirect to HTTPS went in before its listener."""
    campus.serve(services.web_server(scene.plan, scene.site.server, "return 301 https://$host$request_uri;"))
    return blame(scene.site.server)


@fault([CANNOT_OPEN], "service-error table-full service-down", "inside")
def web_out_of_file_descriptors(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Each site's log is held open, and the worker is past its limit before any client comes."""
    logs = [f"access_log /var/log/nginx/site{n}.log;" for n in range(60)]
    server = services.web_server(scene.plan, scene.site.server, *logs)
    campus.serve(server.edited("events {}", "worker_rlimit_nofile 64;\nevents {}"))
    campus.is_reusable = False  # the logs stay
    return blame(server.node)


@fault([CANNOT_OPEN], "service-error setting-mismatch config-drift", "inside")
def web_name_falls_to_default_site(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The site's name is mistyped, so the catch-all answers 404."""
    name, server = scene.site.name, services.web_server(scene.plan, scene.site.server)
    default = "server { listen 80 default_server; server_name _; return 404; }"
    campus.serve(server.edited(name, name.replace(".", "-", 1)).edited("http {", f"http {{\n  {default}"))
    return blame(server.node)


@fault([FAILS_IN_SPELLS], "crash-loop service-down daemon-down service-error flapping", "inside")
def web_server_crash_loops(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """It dies a few seconds after each start, and its supervisor starts it again."""
    server = services.web_server(scene.plan, scene.site.server)
    script = (
        f"while :; do timeout --foreground -s KILL 3 {server.command} -g 'master_process off;'\n"
        "logger -t supervisor 'nginx: main process exited, code=killed, status=9/KILL; restarting'\n"
        "sleep 2; done\n"
    )
    files = {**server.files, "/var/tmp/supervise": script}
    campus.serve(replace(server, command="bash /var/tmp/supervise", files=files))
    return blame(server.node)


@fault([CANNOT_OPEN], "service-error service-down", "inside ipv6")
def web_left_in_maintenance_mode(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A release stopped half way, and left the file that makes the server answer 503."""
    server, flag = scene.site.server, "/var/www/maintenance.on"
    campus.serve(services.web_server(scene.plan, server, f"if (-f {flag}) {{ return 503; }}"))
    campus.run(server, f"touch {flag}", undo=f"rm {flag}")
    return blame(server)


@fault([STARTS_LATE], "service-slow service-error service-down", "inside")
def web_waits_for_retired_backend(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Each request tries a backend that has gone, and is then served by the spare."""
    proxy = "location / { proxy_pass http://app; proxy_connect_timeout 2s; proxy_buffering off; }"
    server, gone = (
        services.web_server(scene.plan, scene.site.server, proxy),
        scene.unused(scene.plan.server_lan),
    )
    pool = (
        f"upstream app {{ server {gone}:8080 max_fails=0; server 127.0.0.1:8081 backup; }}\n"
        "  server { listen 127.0.0.1:8081; root /var/www; }"
    )
    campus.serve(server.edited("http {", f"http {{\n  {pool}"))
    return blame(server.node)


@fault([CANNOT_OPEN], "service-error", "inside")
def web_cache_keeps_error_page(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The page was missing for a moment of a release. The backend is well, and the cache serves its 404."""
    proxy = "location / { proxy_pass http://127.0.0.1:8081; proxy_cache pages; proxy_cache_valid any 1d; }"
    server, page = services.web_server(scene.plan, scene.site.server, proxy), "/var/www/index.html"
    cache = (
        "proxy_cache_path /var/lib/nginx/pages keys_zone=pages:1m inactive=1d;\n"
        "  server { listen 127.0.0.1:8081; root /var/www; try_files /index.html =404; }"
    )
    campus.serve(server.edited("http {", f"http {{\n  {cache}"))
    campus.run(server.node, f"mv {page} {page}.new; curl -s http://127.0.0.1/; mv {page}.new {page}")
    campus.is_reusable = False  # the cache stays
    return blame(server.node)


@fault([HANGS], "service-slow service-down service-error", "inside")
def web_blocks_on_full_log_pipe(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The log shipper has stopped reading, and the worker waits to write its line."""
    server, pipe = scene.site.server, "/var/log/nginx/shipper.pipe"
    campus.run(server, f"mkfifo {pipe}")
    files = {"/var/tmp/ship-logs": f"exec 3<>{pipe}\nyes 'GET / 200' | head -c 65536 >&3\nsleep infinity\n"}
    campus.serve(services.CampusDaemon(server, "shipper", "bash /var/tmp/ship-logs", files))
    campus.serve(services.web_server(scene.plan, server, f"access_log {pipe};"))
    campus.run(server, "curl -so /dev/null -m 1 http://127.0.0.1/ || true")
    campus.is_reusable = False  # the pipe stays
    return blame(server)


@fault([CANNOT_OPEN], "service-down service-error daemon-down", "inside")
def web_login_service_down(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The site asks another server about each visitor, and answers 500 now that it is refused."""
    login = next(site for site in scene.plan.sites["inside"] if site != scene.site)
    check = f"location = /login {{ internal; proxy_pass http://{login.address}:4180; }}"
    campus.serve(services.web_server(scene.plan, scene.site.server, "auth_request /login;", check))
    campus.run(login.server, "logger -t login-proxy 'main process exited, status=1/FAILURE'")
    return blame(login.server, scene.site.server)


@fault([CANNOT_OPEN], "service-error table-full config-drift setting-mismatch", "inside")
def web_proxies_to_itself(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The backend's port was left out, so each request goes round until the connections run out."""
    server = services.web_server(scene.plan, scene.site.server, "location / { proxy_pass http://127.0.0.1; }")
    campus.serve(server.edited("http {", "http {\n  server { listen 127.0.0.1:8081; root /var/www; }"))
    return blame(server.node)


@fault([CANNOT_OPEN], "service-error wrong-dns-record wrong-address service-down", "inside")
def web_keeps_backends_old_address(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The proxy looked its backend up once, as it started. The backend has moved, and DNS has followed it."""
    plan, site, backend = scene.plan, scene.site, f"app.{scene.plan.zone}"
    campus.serve(services.dns_server(plan, {backend: scene.unused(plan.server_lan)}))
    server = services.web_server(plan, site.server, f"location / {{ proxy_pass http://{backend}:8081; }}")
    campus.serve(server.edited("http {", "http {\n  server { listen 8081; root /var/www; }"))
    campus.serve(services.dns_server(plan, {backend: site.address}))
    campus.is_reusable = False  # the resolver was replaced twice
    return blame(site.server, also=[plan.dns])


@fault([CANNOT_OPEN], "setting-mismatch service-error config-drift", "inside")
def web_expects_load_balancers_header(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The load balancer was retired, and the listener closes each connection that lacks its PROXY line."""
    server = services.web_server(scene.plan, scene.site.server)
    campus.serve(server.edited("listen 80;", "listen 80 proxy_protocol;"))
    return blame(server.node)


@fault([CANNOT_OPEN], "service-error setting-mismatch", "inside")
def web_backends_headers_outgrow_buffer(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A release made the cookies larger. The backend answers 200, and the proxy turns that into 502."""
    proxy = "location / { proxy_pass http://127.0.0.1:8081; proxy_buffer_size 4k; }"
    server = services.web_server(scene.plan, scene.site.server, proxy)
    cookies = "".join(
        f"    add_header Set-Cookie part{n}={scene.rng.randbytes(400).hex()};\n" for n in range(6)
    )
    backend = f"server {{\n    listen 127.0.0.1:8081;\n    root /var/www;\n{cookies}  }}"
    campus.serve(server.edited("http {", f"http {{\n  {backend}"))
    return blame(server.node)


@fault([HANGS], "service-error", "inside")
def web_proxy_cannot_spool_large_pages(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Its folder for what overflows the buffers is now root's. It answers 200, and cuts the page short."""
    spool = "/var/lib/nginx/spool"
    buffers = f"proxy_buffers 3 4k; proxy_buffer_size 4k; proxy_temp_path {spool};"
    proxy = f"location / {{ proxy_pass http://127.0.0.1:8081; {buffers} }}"
    server = services.web_server(scene.plan, scene.site.server, proxy).edited(
        "listen 80;", "listen 80 sndbuf=4k;"
    )
    campus.serve(server.edited("http {", "http {\n  server { listen 127.0.0.1:8081; root /var/www; }"))
    campus.run(server.node, f"chown root {spool}", undo=f"rm -r {spool}")
    return blame(server.node)


@fault([SOMETIMES], "service-error service-down config-drift", "inside")
def old_web_server_still_shares_port(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The last release was never stopped, and its files are gone. The kernel gives it half of the connections."""
    server = services.web_server(scene.plan, scene.site.server).edited(":80;", ":80 reuseport;")
    server = server.edited("listen 80;", "listen 80 reuseport;")
    campus.serve(server)
    path, text = "/var/tmp/nginx.conf", server.files["/etc/nginx/nginx.conf"]
    text = text.replace("/var/www", "/var/www/releases/41").replace("nginx.pid", "old.pid")
    campus.serve(services.CampusDaemon(server.node, "old-web", f"nginx -c {path}", {path: text}))
    return blame(server.node)


@fault([CANNOT_OPEN], "service-error service-down", "inside ipv6")
def cleanup_deletes_backends_socket(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The file was old, and in a temporary folder. The backend still listens, and the proxy cannot find it."""
    socket = "/var/tmp/app.sock"
    server = services.web_server(
        scene.plan, scene.site.server, f"location / {{ proxy_pass http://unix:{socket}; }}"
    )
    campus.serve(server.edited("http {", f"http {{\n  server {{ listen unix:{socket}; root /var/www; }}"))
    campus.run(server.node, f"rm {socket}")
    return blame(server.node)
