"""The simulated ISP: a seeded world, faults to put in it, and servers that speak vendors' formats."""
