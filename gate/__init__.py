"""gate audits a change against its spec, and seals the result as signed evidence.

The names in `__all__` are the whole public API; every submodule is private.
"""

from gate.evidence.result import Verification
from gate.model import Change, Finding, Report
from gate.run.api import check, verify_bundle, verify_spec
from gate.support.errors import GateError
from gate.support.version import VERSION as __version__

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
