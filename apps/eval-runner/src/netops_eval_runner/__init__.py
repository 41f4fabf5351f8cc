"""The netops-eval command."""
