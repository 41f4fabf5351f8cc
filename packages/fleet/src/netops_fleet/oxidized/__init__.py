"""A git repository of saved configurations, as Oxidized or RANCID keeps it."""
