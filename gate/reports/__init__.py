"""A run's outcome in each output format."""

from importlib import import_module
from typing import TYPE_CHECKING

from gate.model import Outcome

if TYPE_CHECKING:
    from gate.reports.review.values import Review

FORMATS = ("text", "json", "sarif", "github", "markdown", "html")


def render(outcome: Outcome, output_format: str, review: "Review | None" = None) -> str:
    """Only the page shows a `review`: the diff, and how far it reaches."""
    module = import_module(f"gate.reports.{output_format}")
    rendered: str = module.render(outcome, review) if review else module.render(outcome)
    return rendered
