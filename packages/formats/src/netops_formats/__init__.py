"""Reading and writing: users' files, and the formats that two packages share with another system."""
