"""The repository that a verifier is in, as something that a bundle can be about."""

import shutil
from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING

from gate.evidence.statement import repository_name

if TYPE_CHECKING:
    from gate.git.repository import Repository


def names(repository: "Repository") -> list[str]:
    """Any remote will do: a fork's clone knows the original as `upstream`."""
    return sorted({name for url in repository.remote_urls() if (name := repository_name(url))})


class Folder:
    """A folder that may be in a repository, which is opened only if a question needs it."""

    def __init__(self, stack: ExitStack, path: str, *, by_objects: bool) -> None:
        self._stack, self._path, self._by_objects = stack, path, by_objects

    def names(self) -> list[str]:
        return names(self._repository) if self._repository else []

    def lacks(self, tree: str) -> bool:
        repository = self._repository if self._by_objects else None
        if repository is None or repository.is_shallow:
            return False
        # Every repository has the empty tree, so that shows nothing.
        return tree == repository.empty_tree or repository.find(tree, "tree") is None

    @cached_property
    def _repository(self) -> "Repository | None":
        from gate.git.repository import NoRepository, Repository

        if not shutil.which("git"):  # a signature can be checked without it
            return None
        try:
            return self._stack.enter_context(Repository(self._path))
        except NoRepository:
            return None
