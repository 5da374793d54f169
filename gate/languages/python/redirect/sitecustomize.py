"""Loaded by the Python that runs a scratch copy's tests, so that it never imports the checkout.

An editable install leads to the checkout by a folder on `sys.path`, or by a finder. Both are
turned to the copy. This runs in the project's Python, which may be old and may not have gate.
"""

from __future__ import annotations

import os
import sys
from importlib import machinery, util
from typing import Any


def _in_copy(path: str, checkout: str, copy: str) -> str:
    """An environment may lie inside the checkout, and is left where it is."""
    real = os.path.realpath(path)
    prefixes = (os.path.join(os.path.realpath(p), "") for p in (sys.prefix, sys.base_prefix))
    environments = tuple(each for each in prefixes if each.startswith(checkout + os.sep))
    is_installed = f"{real}{os.sep}".startswith(environments) or "site-packages" in real
    if is_installed or not f"{real}{os.sep}".startswith(checkout + os.sep):
        return path
    return path if path.startswith(copy) else copy + real[len(checkout) :]


class _Redirected:
    """A finder that gives the copy's module in place of the checkout's, or none."""

    def __init__(self, finder: Any, checkout: str, copy: str) -> None:
        self._finder, self._places = finder, (checkout, copy)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._finder, name)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        spec = self._finder.find_spec(name, path, target)
        if spec is None or not spec.has_location:
            return spec
        moved = _in_copy(spec.origin, *self._places)
        if moved == spec.origin:
            return spec
        return util.spec_from_file_location(name, moved) if os.path.exists(moved) else None


def _redirect(checkout: str, copy: str) -> None:
    here = os.path.dirname(os.path.abspath(__file__))
    others = [path for path in sys.path if os.path.abspath(path) != here]
    sys.path[:] = [path and _in_copy(path, checkout, copy) for path in others]
    # The copy's code comes before any that is installed, and after the standard library's.
    folders = filter(None, os.environ.get("GATE_IMPORTS", "").split(os.pathsep))
    roots = [each for each in folders if not os.path.exists(os.path.join(each, "__init__.py"))]
    first = next((n for n, p in enumerate(sys.path) if p.endswith("-packages")), len(sys.path))
    sys.path[first:first] = roots
    finders: list[Any] = list(sys.meta_path)
    own = (machinery.BuiltinImporter, machinery.FrozenImporter, machinery.PathFinder)
    sys.meta_path[:] = [
        each if each in own or not hasattr(each, "find_spec") else _Redirected(each, checkout, copy)
        for each in finders
    ]
    hidden = machinery.PathFinder.find_spec("sitecustomize")  # the one that this stands before
    if hidden and hidden.loader:
        hidden.loader.exec_module(util.module_from_spec(hidden))


if __name__ == "sitecustomize" and "GATE_COPY" in os.environ:
    _redirect(os.environ["GATE_CHECKOUT"], os.environ["GATE_COPY"])
