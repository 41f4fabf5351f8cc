"""The network as its systems report it: tables of records, one name for each thing, and what counts as unwell."""
