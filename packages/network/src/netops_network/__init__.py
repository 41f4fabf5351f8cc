"""The network as its systems report it: tables of records, and one name for each thing."""
