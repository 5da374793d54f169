"""Opening the files as they are now, for one question or for many in a row."""

import gc
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Self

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


class _Kept(NamedTuple):
    """A codebase, and the state of the files that it was made from."""

    code: Codebase
    tree: str
    untracked: object  # what bears on answers, and is not in the tree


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
        self._kept: _Kept | None = None
        self._lookout: Lookout | None = None
        self._signed: tuple[bytes, str] | None = None  # what the lookout saw of a tree
        self._resources = ExitStack()  # what the kept graph reads from

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.forget()

    def forget(self) -> None:
        self._kept = None
        self._resources.close()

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
        repository = workspace.repository
        untracked = ignoring.root_text(repository.root), scip.stamp(workspace.cache)
        new_tree = None
        if self._kept and self._kept.code.git and repository.has_working_tree:
            tree = self._tree_now(repository, self._kept, meanwhile)
            if (tree, untracked) == (self._kept.tree, self._kept.untracked):
                self._kept.code.git = repository
                return self._kept.code
            new_tree = tree if tree != self._kept.tree else None
        snapshot = (
            repository.snapshot(Revision(None, None), new_tree)
            if new_tree
            else repository.current()
        )
        if self._kept:
            self.forget()
            gc.collect()  # a graph refers to itself, and the command line collects very seldom
        code = Codebase(repository.root, repository.start, snapshot, workspace.store, repository)
        self._kept, self._resources = _Kept(code, snapshot.tree, untracked), passing.pop_all()
        return code

    def _tree_now(self, repository: Repository, kept: _Kept, meanwhile: _Work | None) -> str:
        from gate.git.lookout import Lookout

        if meanwhile and self._lookout:
            self._lookout.begin(repository)
            with suppress(GateError):
                meanwhile(kept.code)
        self._lookout = self._lookout or Lookout()
        sign = self._lookout.sign(repository)
        if sign and (sign, kept.tree) == self._signed:
            return kept.tree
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
        if self._kept is None or state != (self._kept.tree, self._kept.untracked):
            self.forget()
            self._resources.callback(cache.close)
            store = Store(snapshot.blobs, cache)
            self._kept = _Kept(Codebase(root, root, snapshot, store, None), *state)
        return self._kept.code
