"""The netops-agent command."""
