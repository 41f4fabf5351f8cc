"""A seeded campus and its provider, of real routers, bridges, hosts and servers."""
