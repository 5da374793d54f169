"""Filling the HTML templates. Every value is escaped, and a page has no script and no request."""

import os
import re
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from gate.support.disclosure import masked
from gate.support.text import counted, visible
from gate.support.version import VERSION


def fill(template: str, **values: Any) -> str:
    environment = Environment(
        loader=FileSystemLoader(os.path.join(os.path.dirname(__file__), "templates")),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"prose": _prose, "counted": counted}
    page = environment.get_template(template).render(version=VERSION, **values)
    return page.replace("##[", "##&#91;") + "\n"  # a CI runner would obey it


def _shown(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, Markup):
        return visible(masked(value).replace("\t", "    "))
    return "" if value is None else value


def _prose(text: str) -> Markup:
    """A message, with what it quotes in backticks set as code."""
    parts = re.split("`([^`]+)`", visible(masked(text)))
    code = Markup("<code>{}</code>")
    return Markup().join(code.format(p) if i % 2 else escape(p) for i, p in enumerate(parts))
