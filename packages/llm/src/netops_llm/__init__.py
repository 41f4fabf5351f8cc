"""Model back ends behind one port. Each SDK is imported only with its own module."""
