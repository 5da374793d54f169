"""A report in each output format."""

from importlib import import_module

from gate.model import Report

FORMATS = ("text", "json")


def render(report: Report, output_format: str, *, strict: bool = False) -> str:
    rendered: str = import_module(f"gate.reports.{output_format}").render(report, strict=strict)
    return rendered
