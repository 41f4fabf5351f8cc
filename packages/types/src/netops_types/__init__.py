"""The vocabulary of netops-agent. It does no I/O.

The names in `__all__` are public and stable. The sub-modules are internal.
"""

from netops_types.budget import CanonicalUsage, IterationBudget, TerminatedBy
from netops_types.diagnosis import (
    CauseKind,
    Citation,
    Claim,
    Diagnosis,
    Evidence,
    NotChecked,
    RootCause,
    ToolCallId,
)
from netops_types.errors import UsageError
from netops_types.ticket import IncidentClass
from netops_types.tools import WriteRequest

__all__ = [
    "CanonicalUsage",
    "CauseKind",
    "Citation",
    "Claim",
    "Diagnosis",
    "Evidence",
    "IncidentClass",
    "IterationBudget",
    "NotChecked",
    "RootCause",
    "TerminatedBy",
    "ToolCallId",
    "UsageError",
    "WriteRequest",
]
