import sys

from gate.integrations.action import check, landing, ownership, trusted
from gate.integrations.action.job import Job, announce, given
from gate.support.errors import GateError
from gate.support.shell import leave_ascii_locale

_MODES = {"check": check.run, "trusted": trusted.run, "seal": landing.run}


def main() -> int:
    try:
        with ownership.trusting(given("working-directory") or "."), Job() as job:
            if job.mode not in _MODES:
                raise GateError(f"`mode` is `{job.mode}`; use check, trusted or seal")
            return _MODES[job.mode](job)
    except Exception as error:  # a failure of gate itself is never a pass
        message = str(error) if isinstance(error, GateError) else f"gate itself failed ({error!r})"
        announce("error", message)
        return 2


if __name__ == "__main__":
    leave_ascii_locale()
    sys.exit(main())
