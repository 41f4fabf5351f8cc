"""BGP: sessions, what crosses them, and the choice among paths."""
