"""Filling the cache ahead of time: once, or whenever a file changes."""

import os
from collections.abc import Iterator

from gate.explore.query.codebase import Codebase
from gate.explore.query.session import Session
from gate.support.errors import GateError

_QUIET_MILLISECONDS = 200


def warm(code: Codebase) -> tuple[int, int]:
    """How many source files there are, and how many needed parsing."""
    keys, cache = code.audited_keys(), code.store.cache
    parsed = code.store.fill_cache(keys.values())
    if cache.fault:
        raise GateError(
            f"cannot write the cache in {os.path.dirname(cache.path)}: {cache.fault}; "
            "set GATE_CACHE_DIR to another folder"
        )
    return len(keys), parsed


def watch(session: Session) -> Iterator[tuple[int, int] | GateError]:
    """`warm`, now and after each change. A later failure, as in mid-checkout, is only passed on."""
    try:
        import watchfiles
    except ImportError as error:
        raise GateError(
            '`gate watch` needs an extra; run: pip install "gate-audit[watch]"'
        ) from error
    with session.now() as code:
        root, cache = code.root, os.path.dirname(code.store.cache.path)
    usual = watchfiles.DefaultFilter()

    def matters(change: watchfiles.Change, path: str) -> bool:
        return usual(change, os.path.relpath(path, root)) and os.path.dirname(path) != cache

    changes = watchfiles.watch(
        root,
        watch_filter=matters,
        step=_QUIET_MILLISECONDS,
        rust_timeout=_QUIET_MILLISECONDS * 3,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    # The first pass comes once the watch is set, so that no edit falls between the two.
    for number, batch in enumerate(changes):
        try:
            if batch or not number:
                with session.now() as code:
                    yield warm(code)
        except GateError as error:
            if not number:
                raise
            yield error
