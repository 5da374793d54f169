"""What `init`, `doctor` and `uninstall` ask of each way of keeping hooks."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from gate.integrations.install.edits import Step
from gate.integrations.install.origin import Origin


class Remedy(NamedTuple):
    """What the user must do before git runs a manager's hook."""

    advice: str
    is_fault: bool = False  # as against the state of any fresh clone


class Manager(Protocol):
    """One place where a team may keep its hooks."""

    @property
    def name(self) -> str: ...

    def is_used(self) -> bool:
        """Whether the repository keeps hooks here."""

    def lists_gate(self, event: str) -> bool:
        """Whether what is kept here has gate audit at an event."""

    def remedy(self, event: str) -> Remedy | None:
        """None where git, in this clone, runs what is kept here."""

    def add(self, origin: Origin) -> Iterator[Step]: ...

    def remove(self) -> Iterator[Step]: ...
