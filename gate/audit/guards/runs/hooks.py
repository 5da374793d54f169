"""Git hooks: pre-commit's, lefthook's, and the scripts that Husky installs."""

import shlex
from collections.abc import Collection, Iterator

from gate.audit.guards.formats.documents import Documents
from gate.audit.guards.formats.items import Item
from gate.audit.guards.runs.step import HOOKS, Entry, Mask, Step, members, strings, table, text

PRE_COMMIT = ".pre-commit-config.yaml"


def entries(documents: Documents) -> Iterator[Entry]:
    for name, step in pre_commit_hooks(documents):
        yield Entry(HOOKS, PRE_COMMIT, name, [step])
    for folder in (".husky", ".githooks"):
        for name in ("pre-commit", "pre-push"):
            path = f"{folder}/{name}"
            step = Step(path, documents.text(path), errexit=folder == ".husky")
            yield Entry(HOOKS, path, name, [step])
    for path in ("lefthook.yml", ".lefthook.yml", "lefthook.yaml"):
        for hook in map(table, table(documents.data(path)).values()):
            for job in map(
                table, [*table(hook.get("commands")).values(), *members(hook.get("jobs"))]
            ):
                is_skipped = "true" in (job.get("skip"), hook.get("skip"))
                mask = Mask("`skip` keeps it from running", path, ("skip",)) if is_skipped else None
                yield Entry(HOOKS, path, "", [Step(path, text(job.get("run")), mask=mask)])


def pre_commit_hooks(
    documents: Documents, stages: Collection[str] = ()
) -> Iterator[tuple[str, Step]]:
    """Each hook, by its id. `stages` are those that a command asks for by name."""
    config = table(documents.data(PRE_COMMIT))
    for repository in map(table, members(config.get("repos"))):
        for hook in map(table, members(repository.get("hooks"))):
            name, entry = text(hook.get("id")), text(hook.get("entry"))
            own = strings(hook.get("stages") or config.get("default_stages"))
            is_parked = own == ["manual"] and "manual" not in stages
            mask = Mask("it is in the `manual` stage alone", PRE_COMMIT, ("manual",))
            excluded = (*strings(config.get("exclude")), *strings(hook.get("exclude")))
            files = strings(hook.get("files") or config.get("files"))
            step = Step(
                PRE_COMMIT,
                f"{entry} {shlex.join(strings(hook.get('args')))}".strip(),
                uses="" if entry else f"hook:{name}",
                mask=mask if is_parked else None,
                items=[Item("hook exclude", excluded), Item("hook files", tuple(files))],
            )
            yield name, step
