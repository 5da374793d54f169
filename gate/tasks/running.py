"""`gate run-task`: pre-flight, hand-off and post-flight. The state is saved before each step."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from gate import reports
from gate.audit import acceptance
from gate.audit.comparison import Request
from gate.audit.pipeline import verify_spec
from gate.audit.scope.naming import Naming
from gate.audit.workspace import Workspace
from gate.model import Outcome
from gate.run import commands, sequence
from gate.run.checks import Checks
from gate.specs import choice, homes, state
from gate.specs.policy.config import load_policy
from gate.specs.spec import AUDIT_FILE, LESSONS, REPORT_FILE, TASKS, Grant, is_record
from gate.specs.state import State
from gate.support import shell
from gate.support.errors import GateError
from gate.support.text import counted, listed, printable
from gate.tasks import audit_file, briefing, records


@dataclass(frozen=True)
class Options:
    """The options of `gate run-task`."""

    pre_only: bool
    post_only: bool
    reset: bool
    strict: bool
    max_iterations: int
    force_iteration: bool
    exec_command: str | None
    checks: Checks


class TaskRunner:
    """Takes one task a step further, from wherever its saved state says that it is."""

    def __init__(
        self,
        workspace: Workspace,
        given: str,
        options: Options,
        show: Callable[[str], None],
        warn: Callable[[str], None],
    ) -> None:
        self._workspace, self._options, self._show, self._warn = workspace, options, show, warn
        self._repository = repository = workspace.repository
        if options.post_only and (options.pre_only or options.reset or options.exec_command):
            raise GateError("--post-only only audits; leave out --pre-only, --reset and --exec")
        if options.pre_only and (options.exec_command or not options.checks.is_empty):
            raise GateError(
                "--pre-only stops before the work; leave out --exec and the options for tests"
            )
        wanted = [repository.relative(given)]
        self._files = repository.working_tree(homes.with_companions(repository.root, wanted))
        self._spec = choice.given(wanted, self._files, self._files)[0].spec
        self._place = os.path.join(repository.root, self._spec.path)

    def go(self) -> int:
        options, known = self._options, self._known()
        if known and known.phase == "done" and not (options.post_only or options.reset):
            self._say("this task is done; --post-only audits it again, and --reset starts anew")
            return 0
        if options.post_only and known is None:
            raise GateError(
                "this task has had no pre-flight, and so has no baseline; use --pre-only"
            )
        is_due = options.pre_only or options.reset or options.exec_command or known is None
        task = self._pre_flight(known) if is_due else known
        if task is None:
            return 1
        if is_due and (options.pre_only or not options.exec_command):
            self._show(f"\n{self._brief(task)}\nThen run `{self._command('run-task')}`.\n")
            return 0
        if options.exec_command and not self._execute(task, options.exec_command):
            return 1
        return self._post_flight(task)

    def _known(self) -> State | None:
        try:
            known = state.load(self._repository, self._spec.path)
        except GateError:
            if self._options.reset:
                return None
            raise
        head = self._repository.head
        if (
            known
            and not self._options.reset
            and not (head and self._repository.common_ancestor(known.baseline, head))
        ):
            raise GateError("the task's baseline is no longer in this history; use --reset")
        return known

    def _pre_flight(self, known: State | None) -> State | None:
        options, repository = self._options, self._repository
        if repository.head is None:
            raise GateError("a task needs a commit to start from; make one first")
        is_resumed = known is not None and known.phase == "executing" and not options.reset
        used = known.iterations if known and known.phase != "done" else 0
        if used >= options.max_iterations > 0 and not (options.force_iteration or is_resumed):
            self._say(
                f"this task has had {counted(used, 'iteration')}, which is its budget; rethink the "
                "spec, or give --force-iteration or --max-iterations"
            )
            return None
        baseline = known.baseline if known and not options.reset else repository.head
        outcome = Outcome(verify_spec(self._workspace, self._place, baseline), options.strict)
        self._show(reports.render(outcome, "text"))
        if not outcome.passed:
            return None
        self._report_risks(baseline, is_first=baseline == repository.head and not known)
        order = max((other.order for other in state.every(repository)), default=0) + 1
        iterations = used + (not is_resumed)
        path, branch = self._spec.path, repository.branch()
        task = State(
            path,
            baseline,
            branch,
            iterations,
            "handed-off",
            order,
            self._approved(known),
            self._acceptances(known),
        )
        state.save(repository, task)
        budget = f" of {options.max_iterations}" if options.max_iterations else ""
        self._say(f"iteration {iterations}{budget}, from the baseline {baseline[:12]}")
        return task

    def _approved(self, known: State | None) -> str:
        """Another round with the executor does not approve what the last one did to the spec."""
        if known and known.approved and not (self._options.pre_only or self._options.reset):
            return known.approved
        can_declare = self._spec.format in ("gate", "mastermind")
        return (self._files.text(self._spec.path) or "") if can_declare else ""

    def _acceptances(self, known: State | None) -> Sequence[str]:
        """Nor does it approve what the last one accepted."""
        if known and not (self._options.pre_only or self._options.reset):
            return known.acceptances
        return sorted(filter(None, map(self._files.blob, self._files.below(acceptance.FOLDER))))

    def _report_risks(self, baseline: str, is_first: bool) -> None:
        before, spec = self._repository.commit(baseline), self._spec
        graph = self._workspace.graph(before, load_policy(self._files))
        if not spec.has_scope:
            naming = Naming(spec, [graph])
            named = (m for m in spec.mentions if m.role == "grants" and m.kind == "path")
            files = sorted({path for mention in named for path in naming.files(mention)})
            spec = replace(spec, grants=tuple(Grant("touches", path) for path in files))
        for line in briefing.risks(spec, graph):
            self._say(line)
        stray = [
            p for p in before.differing(self._files) if not spec.owns(p) and not p.startswith(TASKS)
        ]
        if stray and is_first:
            self._say(f"not committed, and so taken for the task's work: {listed(stray)}")

    def _brief(self, task: State) -> str:
        last = self._spec.beside(AUDIT_FILE)
        if task.iterations <= 1 or not os.path.lexists(os.path.join(self._repository.root, last)):
            return briefing.brief(self._spec, None)
        if audit_file.is_own(self._repository.root, last):
            return briefing.brief(self._spec, printable(last))
        again = self._command("audit-spec", "--since", task.baseline)
        return briefing.brief(self._spec, f"`{again}`")

    def _command(self, name: str, *options: str) -> str:
        return shell.command("gate", name, shell.operand(self._spec.path), *options)

    def _execute(self, task: State, command: str) -> bool:
        state.save(self._repository, replace(task, phase="executing"))
        places = {"GATE_SPEC": self._spec.path, "GATE_REPORT": self._spec.beside(REPORT_FILE)}
        status = commands.run(command, self._repository.root, None, self._brief(task), places)
        state.save(self._repository, task)
        if status:
            self._say(f"the executor exited with {status}; --post-only audits what it left")
        return not status

    def _post_flight(self, task: State) -> int:
        options, repository, root = self._options, self._repository, self._repository.root
        needs_report = options.strict or self._spec.mode == "strict"
        request = Request(
            "audit-spec", task.baseline, specs=[self._place], needs_report=needs_report
        )
        steps = sequence.Options(
            with_guide=True,
            approved_spec=task.approved,
            approved_acceptances=tuple(task.acceptances),
            checks=options.checks,
            strict=options.strict,
        )
        result = sequence.Run(self._workspace, steps, self._warn).perform(request)
        outcome, spec = result.outcome, result.comparison.chosen[0].spec
        report = outcome.report
        self._show(reports.render(outcome, "text"))
        path = spec.beside(AUDIT_FILE)
        if audit_file.write(root, path, outcome):
            self._say(f"wrote {path}")
        else:
            self._say(f"kept {path}, which is not gate's own; move it to have the audit there")
        if report.verdict == "broken" and records.leave_lesson(root, spec, outcome):
            self._say(f"left a lesson in {LESSONS}")
        has_work = any(
            not (
                spec.owns(change.path)
                or is_record(change.path)
                or acceptance.is_acceptance(change.path)
            )
            for change in report.changes
        )
        if not (outcome.passed and report.verdict == "held" and has_work):
            state.save(repository, replace(task, phase="handed-off"))
            self._say("the task stays open" + ("" if has_work else ": no work has been done yet"))
            return 0 if outcome.passed and has_work else 1
        note = records.write_release_note(root, spec, outcome)
        if spec.format == "gate":  # other tools would not know the key
            records.mark_done(root, spec)
        state.save(repository, replace(task, phase="done"))
        self._say(f"the task is done; its release note is {note}")
        self._say(f"Did it teach anything that CONTEXT.md or {LESSONS} should now say?")
        return 0

    def _say(self, line: str) -> None:
        self._show(printable(line) + "\n")
