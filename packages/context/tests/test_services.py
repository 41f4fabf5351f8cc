"""What a complaint says was tried, and on which host."""

import pytest

from netops_context.paths import path_words


@pytest.mark.parametrize(
    ("complaint", "services", "complainer"),
    [
        ("pc1 can't open http://web.corp.test/a?b=c.", [("web.corp.test", 80, "http")], "pc1"),
        ("https://[2001:db8::1]:8443/ hangs on desk-12", [("2001:db8::1", 8443, "https")], "desk-12"),
        ("the intranet at Wiki.Corp.Test is slow from pc3", [("wiki.corp.test", 80, "http")], "pc3"),
        ("cannot ssh to db1.corp.test", [("db1.corp.test", 22, None)], None),
        ("h4: cannot ping the web server www.example.test", [("www.example.test", None, None)], "h4"),
        ("mail from pat@example.test about frr.conf, on IPv6", [], None),
        ("http://web.corp.test:http and a.example.test:99999", [], None),
    ],
)
def test_urls_and_host_names_are_services(complaint, services, complainer):
    words = path_words(complaint)
    assert ([each[:3] for each in words.services], words.complainer) == (services, complainer)
