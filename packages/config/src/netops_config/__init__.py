"""TOML, environment and secrets as typed settings."""
