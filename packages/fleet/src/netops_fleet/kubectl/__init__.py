"""Kubernetes, where controllers run. It never reads a Secret."""
