"""The clone that gate is being set up in."""

import contextlib
import os
from functools import cached_property, partial
from typing import NamedTuple

from gate.git.repository import Repository
from gate.git.writer import Writer
from gate.integrations.install import files, shell
from gate.integrations.install.edits import Edit, Step, is_within, read_bytes
from gate.support.text import from_bytes, to_bytes

SHARED = "other repositories may share it"


class ConfiguredHook(NamedTuple):
    """A hook that is named in git's config."""

    name: str
    command: str
    events: list[str]
    is_local: bool


class Site:
    """One clone: which files are its own to change, and what git runs in it."""

    def __init__(self, repository: Repository) -> None:
        self.repository = repository
        self.git = repository.git
        self.root = repository.root
        self.hooks_folder = repository.hooks_folder()

    def path(self, name: str) -> str:
        """The path of a file that is named in a document, which is UTF-8 in any locale."""
        return os.path.normpath(os.path.join(self.root, os.fsdecode(to_bytes(name))))

    def shown(self, path: str) -> str:
        return path.removeprefix(os.path.join(self.root, "")).replace(os.sep, "/")

    def owns(self, path: str) -> bool:
        """What lies elsewhere, or is linked to there, may serve other repositories too."""
        if self._has_global_hooks and is_within(path, self.hooks_folder):
            return False  # even in this repository, as it is if that holds one's dotfiles
        common = self.repository.common_dir
        main_checkout = os.path.dirname(common) if os.path.basename(common) == ".git" else common
        return is_within(path, self.root) or is_within(path, main_checkout)

    def step(self, edit: Edit, remark: str = "") -> Step:
        """Every file that `init` and `uninstall` change, but for the cache, passes here."""
        shown = self.shown(edit.path)
        if not self.owns(edit.path):
            return Step("skip", shown, SHARED, f"edit {shown} by hand, if all who share it agree")
        if edit.after is None:
            return Step("remove", shown, remark, apply=partial(self._remove, edit))
        return Step("write" if edit.before is None else "edit", shown, remark, apply=edit.apply)

    def creation(self, path: str, text: str, *, executable: bool = False) -> Step:
        if os.path.lexists(path):
            return Step("keep", self.shown(path))
        return self.step(Edit(path, None, text.encode(), executable))

    def removal(self, path: str) -> Step:
        if os.path.islink(path):
            return Step("keep", self.shown(path), "it is a link, which gate did not make")
        return self.step(Edit(path, read_bytes(path), None))

    def hook_file(self, event: str) -> str:
        return os.path.join(self.hooks_folder, event)

    def scripts(self, event: str) -> list[str]:
        """All that git itself runs at an event."""
        path = self.hook_file(event)
        from_file = [files.read(path) or ""] if os.access(path, os.X_OK) else []
        return from_file + [hook.command for hook in self.configured_hooks if event in hook.events]

    def runs_gate(self, script: str, depth: int = 2, *, errexit: bool = True) -> bool:
        """Whether gate's audit can fail a script, itself or through another in the repository."""
        if not shell.is_shell(script):
            return False
        for words in shell.deciding_commands(script, errexit=errexit):
            if shell.audits(words):
                return True
            name = shell.script_run_by(words) if depth else None
            inner = name and self.owns(self.path(name)) and files.read(self.path(name))
            if inner and self.runs_gate(inner, depth - 1):
                return True
        return False

    @cached_property
    def reads_hooks_from_config(self) -> bool:
        """Whether this git runs hooks named in its config. `hook list` came with them."""
        usage = self.git.attempt("hook", "-h")
        return "git hook list" in from_bytes(usage.output) + usage.errors

    @cached_property
    def configured_hooks(self) -> list[ConfiguredHook]:
        """Those that are enabled, and that this git will run."""
        listing = self.git.attempt("config", "-z", "--show-scope", "--get-regexp", r"^hook\..*\.")
        fields = from_bytes(listing.output).split("\0")
        commands, local, disabled = {}, set(), set()
        events: dict[str, list[str]] = {}
        for scope, entry in zip(fields[::2], fields[1::2], strict=False):
            key, _, value = entry.partition("\n")
            name, _, setting = key.removeprefix("hook.").rpartition(".")
            if setting == "command":
                commands[name] = value
            elif setting == "event":  # an empty one clears the list
                events[name] = [*events.get(name, ()), value] if value else []
            elif setting == "enabled" and self.git.line("config", "--bool", key) == "false":
                disabled.add(name)
            if scope in ("local", "worktree"):
                local.add(name)
        return [
            ConfiguredHook(
                name, command, [e for e in events.get(name, ()) if e not in disabled], name in local
            )
            for name, command in commands.items()
            if name not in disabled and self.reads_hooks_from_config
        ]

    def setting(self, key: str) -> str | None:
        """A value in this clone's own git config."""
        return self.git.line("config", "--local", "--get", key)

    def configure(self, *arguments: str) -> None:
        Writer(self.repository).run("config", "--local", *arguments)

    @cached_property
    def _has_global_hooks(self) -> bool:
        setting = self.git.line("config", "--show-scope", "--type=path", "core.hooksPath") or ""
        scope, _, folder = setting.partition("\t")
        return scope in ("global", "system") and os.path.isabs(folder)

    def _remove(self, edit: Edit) -> None:
        """The folders that held nothing else go too, but for those that git looks in."""
        edit.apply()
        folder = os.path.dirname(edit.path)
        with contextlib.suppress(OSError):
            while folder not in (self.root, self.hooks_folder, os.getcwd()):
                os.rmdir(folder)
                folder = os.path.dirname(folder)
