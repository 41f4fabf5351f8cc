"""Real FRR routers, behind real sshd, in private namespaces."""
