"""gate audits a change against its spec, and seals the result as signed evidence.

The names in `__all__` are the whole public API; every submodule is private.
"""

from gate._api import check, verify_bundle, verify_spec
from gate._version import VERSION as __version__
from gate.errors import GateError
from gate.evidence.result import Verification
from gate.model import Change, Finding, Report

__all__ = [
    "Change",
    "Finding",
    "GateError",
    "Report",
    "Verification",
    "__version__",
    "check",
    "verify_bundle",
    "verify_spec",
]
