"""The `gate` command, and its exit statuses."""

import atexit
import contextlib
import gc
import io
import os
import signal
import sys
from typing import NoReturn

import click

from gate.cli.commands import Commands
from gate.support.errors import COULD_NOT_RUN, GateError
from gate.support.shell import leave_ascii_locale
from gate.support.text import printable
from gate.support.version import VERSION

_COMPLETION_VARIABLE = "_GATE_COMPLETE"


@click.group(
    cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(VERSION, prog_name="gate", message="%(prog)s %(version)s")
def gate() -> None:
    """Audit a change for scope creep, broken references and new cycles, and seal the result.

    Exit status: 0 passed, 1 the gate says no, 2 it could not run.
    """


def main() -> NoReturn:
    leave_ascii_locale()
    ending: list[int] = []
    atexit.register(_leave, ending)  # the first to be registered is the last to run
    gc.set_threshold(400_000, 10, 10)  # a run makes many small tuples, and little garbage
    sys.setswitchinterval(0.0005)  # or a thread that has parsed a file waits 5 ms for the next
    _prepare_for_faults()
    ending.append(exit_status(sys.argv[1:]))
    sys.exit(ending[0])


def exit_status(arguments: list[str]) -> int:
    """Run one command line, and leave the process's own settings alone."""
    try:
        if instruction := os.environ.get(_COMPLETION_VARIABLE):
            from click.shell_completion import shell_complete

            return shell_complete(gate, {}, "gate", _COMPLETION_VARIABLE, instruction)
        # Not `gate.main()`: it ends a closed pipe or an interruption with 1, a verdict here.
        with gate.make_context("gate", arguments) as context:
            status = gate.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as done:
        status = done.exit_code
    except click.ClickException as error:
        _show_usage_error(error)
        status = COULD_NOT_RUN
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = COULD_NOT_RUN
    except (KeyboardInterrupt, click.Abort):
        status = _fail("interrupted")
    except MemoryError:
        status = _fail("out of memory; give gate more, or add generated files to `exclude`")
    except GateError as error:
        status = _fail(str(error))
    except OSError as error:
        status = _fail(
            f"{error.strerror or error}" + (f": {error.filename}" if error.filename else "")
        )
    except Exception as error:
        if os.environ.get("GATE_DEBUG"):
            import traceback

            traceback.print_exc()
        status = _fail(
            f"gate itself failed ({error!r}); set GATE_DEBUG=1 for a traceback, and report it"
        )
    return status or 0


def _prepare_for_faults() -> None:
    for name in ("SIGTERM", "SIGHUP"):  # as interruptions, so that scratch files are removed
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # gate was started with it closed
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115


def _leave(ending: list[int]) -> None:
    """End without taking every object apart, which would be a twentieth of a check's time."""
    if ending:
        with contextlib.suppress(OSError, ValueError, AttributeError):
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(ending[0])


def _show_usage_error(error: click.ClickException) -> None:
    from gate.support.disclosure import masked_message

    error.show(said := io.StringIO())
    with contextlib.suppress(OSError):  # it may repeat an argument
        click.echo(masked_message(said.getvalue()), nl=False, err=True)


def _fail(message: str) -> int:
    from gate.support.disclosure import masked_message

    message = masked_message(message)
    with contextlib.suppress(OSError):
        click.echo(f"gate: error: {printable(' '.join(message.split()))}", err=True)
    return COULD_NOT_RUN
