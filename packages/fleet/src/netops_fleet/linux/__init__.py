"""Linux hosts, servers, bridges and routers, over SSH."""
