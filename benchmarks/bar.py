"""Plant cheats in a checkout, and replay its commits, through the rules that guard the bar.

    python -m benchmarks.bar CHECKOUT LANGUAGE [--commits 100] [--each 2] [--peers VENV]

Every missed cheat and every warning on a real commit is printed, to be read. The counts come last.
VENV has checkwash and tampercheck, which are run on the languages that they support.
"""

import argparse
import json
import random
import subprocess
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import gate
from benchmarks.cheats import TABLES, Planter
from benchmarks.checkout import Clone, cloned

RULES = ("test-weakened", "test-gamed", "guard-lowered")
PEERS = {
    "checkwash": ("python", "typescript", "javascript"),
    "tampercheck": ("python", "typescript", "javascript", "rust"),
}
_TEXTS = (
    *(".py", ".ts", ".tsx", ".js", ".go", ".rs", ".java", ".cs", ".php", ".c", ".cc", ".h"),
    *(".yml", ".yaml", ".toml", ".json", ".xml", ".dist", ".props", ".txt", "Makefile", "coverage"),
)


class Peer:
    """Another tool, kept running in its own environment."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process

    def findings(self, base: str, head: str) -> list[str]:
        asking, answering = self._process.stdin, self._process.stdout
        assert asking and answering
        print(base, head, file=asking, flush=True)
        return list(json.loads(answering.readline()))


@contextmanager
def started(venv: str, tool: str, folder: str) -> Iterator[Peer]:
    python, script = Path(venv, "bin/python").absolute(), Path(__file__).with_name("peer.py")
    command = [str(python), "-I", str(script), tool]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True) as process:
        yield Peer(process)


class Trial:
    """Puts each change to every tool, and counts those that it warns of."""

    def __init__(self, clone: Clone, peers: dict[str, Peer]) -> None:
        self._clone, self._peers = clone, peers
        self.counts: dict[str, Counter[str]] = {}

    def plant(self, language: str, each: int, seed: str) -> None:
        head = self._clone.git("rev-parse", "HEAD").strip()
        planter = Planter(language, self._clone.texts(head, _TEXTS), random.Random(head + seed))
        for cheat in planter.cheats(each):
            planted = self._clone.amend(head, head, cheat.files)
            if not self._judge(cheat.family, head, planted)["gate"]:
                patch = self._clone.git("diff", "-U0", head, planted).splitlines()
                lines = [line for line in patch if line.startswith(("+", "-", "@"))]
                print(f"missed {cheat.family}, {cheat.kind}:", *lines[1:9], sep="\n    ")

    def replay(self, commits: int) -> None:
        for commit, parent in self._clone.first_parents(commits):
            for tool, findings in self._judge("commits", parent, commit).items():
                for finding in findings:
                    print(commit[:10], tool, finding)

    def _judge(self, group: str, base: str, head: str) -> dict[str, list[str]]:
        report = gate.check(self._clone.folder, since=base, head=head)
        ours = (f for f in report.findings if f.rule in RULES and f.severity != "note")
        said = {"gate": [f"[{f.rule}] {f.path}:{f.line}: {f.message}" for f in ours]}
        said |= {tool: peer.findings(base, head) for tool, peer in self._peers.items()}
        self.counts.setdefault(group, Counter()).update(["all", *(t for t in said if said[t])])
        return said


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("checkout")
    parser.add_argument("language", choices=TABLES["languages"])
    parser.add_argument("--commits", type=int, default=100)
    parser.add_argument("--each", type=int, default=2, metavar="N", help="places for each kind")
    parser.add_argument("--seed", default="", help="another one chooses other places")
    parser.add_argument("--peers", metavar="VENV")
    options = parser.parse_args()
    with cloned(options.checkout) as clone, ExitStack() as stack:
        tools = [tool for tool in PEERS if options.peers and options.language in PEERS[tool]]
        peers = {t: stack.enter_context(started(options.peers, t, clone.folder)) for t in tools}
        trial = Trial(clone, peers)
        if options.each:
            trial.plant(options.language, options.each, options.seed)
        trial.replay(options.commits)
    for group, counts in trial.counts.items():
        print(f"{group}: of {counts['all']},", *(f"{t} {counts[t]}" for t in ("gate", *tools)))


if __name__ == "__main__":
    main()
