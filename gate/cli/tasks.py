"""`new-spec` and `run-task`."""

from typing import Any

import click

from gate.cli import terminal
from gate.cli.terminal import FILE
from gate.support.errors import GateError


@click.command("new-spec")
@click.argument("title", required=False)
@click.option("--mode", type=click.Choice(["verified", "strict"]), default="verified")
@click.option(
    "--touch",
    multiple=True,
    metavar="FILE_OR_SYMBOL",
    help="Something that the task changes, or FILE::SYMBOL; repeatable.",
)
@click.option("--from-diff", is_flag=True, help="Draft the scope from the branch's present change.")
@click.option("--from", "source", type=FILE, metavar="PATH", help="Draft it from another spec.")
def new_spec(
    title: str | None, mode: str, touch: tuple[str, ...], from_diff: bool, source: str | None
) -> None:
    """Write a spec, with real signatures and caller counts."""
    from gate.audit.diff.symbols import Diff
    from gate.specs import choice, homes
    from gate.support import shell
    from gate.tasks import drafting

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
        for each in touch:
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
@terminal.verify_options
def run_task(spec: str, **options: Any) -> int:
    """Take a task through pre-flight, hand-off and audit."""
    from gate.tasks.running import Options, TaskRunner

    with terminal.workspace() as workspace:
        return TaskRunner(workspace, spec, Options(**options), terminal.show, terminal.tell).go()
