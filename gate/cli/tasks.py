"""`new-spec`, `run-task` and `close-specs`."""

import os
from typing import Any

import click

from gate.cli import terminal
from gate.cli.checks import check_options
from gate.cli.terminal import FILE
from gate.support.errors import GateError


@click.command("new-spec")
@click.argument("words", metavar="[TITLE]", nargs=-1)
@click.option("--mode", type=click.Choice(["verified", "strict"]), default="verified")
@click.option(
    "--touch",
    multiple=True,
    metavar="FILE_OR_SYMBOL",
    help="A file, folder, glob or symbol that the task changes, or FILE::SYMBOL; repeatable.",
)
@click.option("--from-diff", is_flag=True, help="Draft the scope from the branch's present change.")
@click.option("--from", "source", type=FILE, metavar="PATH", help="Draft it from another spec.")
def new_spec(
    words: tuple[str, ...], mode: str, touch: tuple[str, ...], from_diff: bool, source: str | None
) -> None:
    """Write a spec, with real signatures and caller counts."""
    from gate.audit.diff.symbols import Diff
    from gate.specs import choice, homes
    from gate.support import shell
    from gate.tasks import drafting

    # A glob with no quotes arrives as its matches, and `--touch` takes only the first.
    matched = [word for word in words if touch and words[1:] and os.path.lexists(word)]
    title, *extra = [word for word in words if word not in matched] or [""]
    if extra:
        raise GateError(f"`{extra[0]}` is left over; put quotes around the title, and any glob")
    with terminal.workspace() as workspace:
        repository = workspace.repository
        wanted = [] if source is None else [repository.relative(source)]
        files = repository.working_tree(homes.with_companions(repository.root, wanted))
        now = workspace.graph(files)
        # The spec will be judged from where the branch began.
        start = repository.head and (repository.fork_point(repository.head) or repository.head)
        draft = drafting.Draft(
            workspace.graph(repository.commit(start)) if start or from_diff else now
        )
        for spec, *_ in choice.given(wanted, files, files):
            if spec.flaws:
                raise GateError(
                    f"{spec.path}:{spec.flaws[0].line}: {spec.flaws[0].message}; mend it first"
                )
            draft.take_spec(spec, now)
            title = title or spec.title or spec.folder.rpartition("/")[2]
        if not (title and title.strip()):
            raise GateError('a spec needs a title, as in: gate new-spec "Round totals"')
        if from_diff:
            diff = Diff(draft.before, now)
            if not diff.edits:
                raise GateError(
                    "nothing has changed, so there is no diff to draft from; use --touch"
                )
            draft.take_diff(diff)
        for each in (*touch, *matched):
            draft.touch(each, repository.relative(each.partition("::")[0]), now)
        title = " ".join(title.split())
        path = drafting.write(repository.root, title, draft.text(title, mode))
        terminal.show(f"{path}\n", is_document=True)  # a script reads it, so it must be exact
        branch = repository.branch()
        if branch and branch == repository.default_branch():
            terminal.tell(
                f"on `{branch}`, a spec governs only the commits that touch it; for the whole "
                f"task, run: {shell.command('git', 'switch', '-c', path.split('/')[-2])}"
            )


@click.command("run-task")
@click.argument("spec", type=FILE)
@click.option("--pre-only", is_flag=True, help="Stop after the pre-flight, and print the brief.")
@click.option("--post-only", is_flag=True, help="Only audit the work.")
@click.option("--reset", is_flag=True, help="Start again, with HEAD as the baseline.")
@click.option("--strict", is_flag=True, help="Warnings fail too, and a report is required.")
@click.option(
    "--max-iterations",
    type=click.IntRange(0),
    default=3,
    metavar="N",
    help="Pre-flights that a task may have: 3, or 0 for any number.",
)
@click.option("--force-iteration", is_flag=True, help="Go past that budget, once.")
@click.option(
    "--exec", "exec_command", metavar="COMMAND", help="Hand off to this, with the brief as input."
)
@check_options
def run_task(spec: str, **options: Any) -> int:
    """Take a task through pre-flight, hand-off and audit."""
    from gate.tasks.running import Options, TaskRunner

    with terminal.workspace() as workspace:
        return TaskRunner(workspace, spec, Options(**options), terminal.show, terminal.tell).go()


@click.command("close-specs")
@click.argument("specs", nargs=-1, type=FILE, metavar="[SPEC]...")
@click.option("--dry-run", is_flag=True, help="Only say which would be closed.")
def close_specs(specs: tuple[str, ...], dry_run: bool) -> None:
    """Mark as done the open specs whose work is merged, or those named."""
    from gate.specs import choice
    from gate.support.files import is_plain_place
    from gate.support.text import printable
    from gate.tasks import records, stale

    with terminal.workspace() as workspace:
        repository = workspace.repository
        files = repository.working_tree()
        merged = {e.spec.path: e for e in stale.find(repository, files, workspace.graph)}
        named = [e.spec for e in choice.given(list(map(repository.relative, specs)), files, files)]
        closing = (
            [s for s in named if s.status == "open"] if specs else [e.spec for e in merged.values()]
        )
        for spec in closing:
            if spec.format != "gate":
                raise GateError(f"{spec.path} is another tool's; tick its tasks, or archive it")
            if spec.flaws:
                line, message, _ = spec.flaws[0]
                raise GateError(f"{spec.path}:{line}: {message}; mend it first")
            if not is_plain_place(repository.root, spec.path):
                raise GateError(f"{spec.path} leads through a link; make it a plain file")
        for spec in closing:
            commit = merged[spec.path].commit if spec.path in merged else None
            if commit and not dry_run:
                records.mark_merged(repository.root, spec, commit)
            elif not dry_run:
                records.mark_done(repository.root, spec)
            why = f", merged in {commit[:12]}" if commit else ""
            verb = "would close" if dry_run else "closed"
            terminal.show(printable(f"{verb} {spec.path}{why}") + "\n")
        if not closing:
            terminal.tell("already done" if specs else "no open spec's work is seen to be merged")
        if repository.is_shallow and not specs:
            terminal.tell("this clone is shallow; `git fetch --unshallow` may show more")
