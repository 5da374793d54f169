"""The options with which `audit-spec`, `ci` and `run-task` run tests, or read their results."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from gate.cli.terminal import FILE
from gate.run.checks import SECONDS, Checks


def _timeout(name: str, what: str) -> Callable[[Any], Any]:
    seconds = click.FloatRange(0, min_open=True)
    words = f"The time that {what} may take: {SECONDS}."
    return click.option(name, type=seconds, default=SECONDS, metavar="SECONDS", help=words)


def _files(name: str, what: str) -> Callable[[Any], Any]:
    words = f"{what}; repeatable, and may be a glob."
    return click.option(name, type=FILE, metavar="FILE", multiple=True, help=words)


_OPTIONS = (
    _files("--test-results", "JUnit XML, which passes or fails each linked criterion"),
    _files("--coverage", "LCOV, Cobertura, JaCoCo or a Go profile"),
    click.option("--prove", is_flag=True, help="Run the linked tests, with and without the work."),
    _timeout("--prove-timeout", "each test file"),
    click.option("--run-verify", is_flag=True, help="Run the spec's `verify` commands."),
    _timeout("--verify-timeout", "each"),
)


def check_options(command: Callable[..., int]) -> Callable[..., int]:
    """The command is given them all as `checks`."""

    @wraps(command)
    def gathered(**given: Any) -> int:
        verify, prove = given.pop("verify_timeout"), given.pop("prove_timeout")
        checks = Checks(
            verify if given.pop("run_verify") else None,
            prove if given.pop("prove") else None,
            given.pop("test_results"),
            given.pop("coverage"),
        )
        return command(checks=checks, **given)

    decorated: Callable[..., int] = gathered
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated
