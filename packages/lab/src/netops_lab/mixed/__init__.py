"""A controller, a real FreeRADIUS and real FRR routers in one network, since faults hide in the seams."""
