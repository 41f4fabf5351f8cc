"""A whole ISP: its sites, routers, subscribers, records, monitoring and cluster, and what goes wrong in them."""
