"""The investigation, the ReAct loop and the citation check. Imports `types` only."""
