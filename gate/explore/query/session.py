"""Opening the files as they are now, for one question or for many in a row."""

import gc
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Self

from gate.audit.workspace import Workspace
from gate.explore.query import asking, ignoring
from gate.explore.query.codebase import Codebase
from gate.explore.scip import store as scip
from gate.git.repository import NoRepository, Repository
from gate.graph.index.cache import Cache, cache_path
from gate.graph.index.store import Store
from gate.model import Revision
from gate.support.errors import GateError

if TYPE_CHECKING:
    from gate.git.lookout import Lookout

_Work = Callable[[Codebase], object]


class Session:
    """Looks at the files before each question, and keeps their graph while they stay the same."""

    def __init__(
        self,
        folder: str = ".",
        opener: Callable[[], AbstractContextManager[Workspace]] | None = None,
        related: Sequence[str] = (),
    ) -> None:
        self._related = related
        self._folder = os.path.abspath(folder)
        self._open = opener or (lambda: Workspace(self._folder))
        self._code: Codebase | None = None
        self._state: tuple[str, object] | None = None
        self._lookout: Lookout | None = None
        self._signed: tuple[bytes, str] | None = None  # what the lookout saw of a tree
        self._held = ExitStack()  # what the kept graph reads from

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.forget()

    def forget(self) -> None:
        self._code = self._state = None
        self._held.close()

    def ask(
        self, question: Callable[..., asking.Answer], values: dict[str, Any], is_quick: bool = False
    ) -> asking.Answer:
        """A quick question is tried on the kept graph while git looks, and then asked for real."""
        asking.validate(question, values)
        with self.now(partial(question, **values) if is_quick else None) as code:
            return question(code, **values)

    @contextmanager
    def now(self, meanwhile: _Work | None = None) -> Iterator[Codebase]:
        with ExitStack() as passing:
            try:
                workspace = passing.enter_context(self._open())
            except NoRepository:
                code = self._of_folder()
            else:
                code = self._of_repository(workspace, passing, meanwhile)
            code.related = self._related
            yield code

    def _of_repository(
        self, workspace: Workspace, passing: ExitStack, meanwhile: _Work | None
    ) -> Codebase:
        repository, kept = workspace.repository, self._code
        untracked = ignoring.root_text(repository.root), scip.stamp(workspace.cache)
        tree = ""
        if kept and kept.git and repository.has_working_tree and self._state:
            if meanwhile and self._lookout:
                self._lookout.begin(repository)
                with suppress(GateError):
                    meanwhile(kept)
            tree = self._tree_now(repository)
            if (tree, untracked) == self._state:
                kept.git = repository
                return kept
        is_new = tree and self._state and tree != self._state[0]
        snapshot = (
            repository.snapshot(Revision(None, None), tree) if is_new else repository.current()
        )
        self.forget()
        if kept:
            del kept
            gc.collect()  # a graph refers to itself, and the command line collects very seldom
        code = Codebase(repository.root, repository.start, snapshot, workspace.store, repository)
        self._code, self._state, self._held = code, (snapshot.tree, untracked), passing.pop_all()
        return code

    def _tree_now(self, repository: Repository) -> str:
        from gate.git.lookout import Lookout

        self._lookout = self._lookout or Lookout()
        sign = self._lookout.sign(repository)
        if sign and self._state and (sign, self._state[0]) == self._signed:
            return self._state[0]
        tree = repository.working_tree_id()
        if sign and sign == self._lookout.sign(repository):  # nothing was saved meanwhile
            self._signed = sign, tree
        return tree

    def _of_folder(self) -> Codebase:
        from gate.explore.query import folder

        root = os.path.realpath(self._folder)
        snapshot = folder.snapshot_of(root)
        cache = Cache(cache_path(folder.cache_home()))
        state = snapshot.tree, scip.stamp(cache)
        if self._code is None or state != self._state:
            self.forget()
            self._held.callback(cache.close)
            store = Store(snapshot.blobs, cache)
            self._code, self._state = Codebase(root, root, snapshot, store, None), state
        return self._code
