"""The one place where settings become an Agent. Every front end uses it.

The names in `__all__` are public and stable. The sub-modules are internal.
"""

from netops_agent_build.agent import Agent, build_agent
from netops_config.load import load_settings

__all__ = ["Agent", "build_agent", "load_settings"]
