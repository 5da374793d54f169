"""What `fuzz.py` feeds: each reader, and then all that uses what the reader accepted."""

import json
import os
import shutil
import subprocess
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from gate import reports
from gate.audit.comparison import Sides, between
from gate.audit.pipeline import audit
from gate.audit.workspace import Workspace
from gate.evidence import envelope, statement, trust_file, verify
from gate.git.blobs import Blobs
from gate.git.snapshot import Snapshot
from gate.model import Outcome
from gate.specs import executor, foreign, frontmatter, homes, markdown, mastermind, native, prose
from gate.specs.policy.config import load_policy
from gate.support.errors import GateError

# gate imports these when they are first needed, which is too late to instrument them.
READERS = (foreign, frontmatter, markdown, mastermind, native, prose)

ROOT = Path(__file__).resolve().parent.parent
STORED = ROOT / "tests" / "bundles-1"
TASK = ".gate/tasks/001-discount-codes"
SPEC_PLACES = (
    f"{TASK}/spec.md",
    ".mastermind/tasks/001-codes/spec.md",
    "specs/001-codes/tasks.md",
    "plan.md",
)
PROSE = """# Codes
## Tasks
- [x] T001 Update `Cart.total` in shop/cart.py:3, like `web/src/{api,money}.ts`
- [ ] T002 Create shop/discounts.py

```
shop/
├── api.py   # unchanged
└── **/*.py
```
## Out of Scope
| `shop/tax.py` | rate() |
"""
CONFIG = """exclude = ["web/**"]
allow = ["docs/*.md"]
require_spec = ["shop/[ct]a*.py"]
layers = ["shop/api.py", "shop/**"]
max_blast_radius = 1
require_approved_spec = true
severity = {new-cycle = "warning"}
deny = [{from = "shop/**", to = "shop/t?x.py", reason = "No"}]
[[waive]]
rule = "unfinished"
path = "shop/"
reason = "Later"
"""
REPORT = f"""---
schema_version: 1
spec: {TASK}/spec.md
status: complete
files_modified: [shop/cart.py]
claims:
  - {{kind: function_added, symbol: discount, file: shop/discounts.py, signature: "def f(a)"}}
  - {{kind: integration, from: Cart.total, to: rate, to_file: shop/tax.py, relation: calls}}
verifications:
  - {{cmd: pytest, result: pass, observed: {{exit_code: 0, tests_run: 3}}}}
---
"""

_RENDERED = count()

Target = Callable[[bytes], None]


class _Overlay(Blobs):
    """A repository's blobs, and one more."""

    ID = "f" * 40

    def __init__(self, real: Blobs, data: bytes) -> None:
        self._real, self._data = real, data

    def _read_batch(self, blobs: Sequence[str]) -> list[bytes | None]:
        return [self._data if blob == self.ID else self._real.read(blob) for blob in blobs]


class Readers:
    """Inputs take the place of one file in the change that `ci-fixture` holds."""

    def __init__(self, folder: Path) -> None:
        shutil.copytree(ROOT / "ci-fixture" / "project", folder, dirs_exist_ok=True)
        patch = os.fspath(ROOT / "ci-fixture" / "changes" / "holds.patch")
        commit = ["-c", "user.name=Fuzz", "-c", "user.email=fuzz@example.com", "commit", "-qm."]
        for command in (["init", "-q"], ["add", "."], commit, ["apply", patch]):
            subprocess.run(["git", *command], cwd=folder, check=True)
        self._folder, self._workspace = folder, Workspace(folder)
        repository = self._workspace.repository
        self._base, self._head = repository.commit(repository.head), repository.working_tree()
        self._trust = trust_file.load(os.fspath(STORED / "trust.toml"), [])
        self._seen: set[str] = set()
        self._wait = 0
        for name in ("ci.pub", "root.pem"):
            shutil.copy(STORED / name, folder)

    def named(self, name: str) -> tuple[Target, list[bytes]]:
        """A target, and inputs to begin from."""
        own = (self._folder / SPEC_PLACES[0]).read_bytes()
        bundles = [path.read_bytes() for path in sorted(STORED.glob("*.json"))]
        specs = [bytes([n]) + text for n in range(4) for text in (own, PROSE.encode())]
        return {
            "spec": (self.spec, specs),
            "config": (self.config, [CONFIG.encode()]),
            "report": (self.report, [REPORT.encode(), f"```yaml{REPORT[3:-4]}```".encode()]),
            "bundle": (self.bundle, bundles),
            "statement": (self.statement, [envelope.parse(data).payload for data in bundles]),
            "trust": (self.trust, [(STORED / "trust.toml").read_bytes()]),
        }[name]

    def spec(self, data: bytes) -> None:
        """The first byte chooses whose format it is."""
        path = SPEC_PLACES[sum(data[:1]) % len(SPEC_PLACES)]
        head = self._with(path, data[1:])
        with suppress(GateError):
            if found := homes.read(head, path):
                self._audit(head, path, (found.grants, found.breaking, found.mentions))

    def config(self, data: bytes) -> None:
        head = self._with("gate.toml", data)
        with suppress(GateError):
            policy = vars(load_policy(head)) | {"digest": None}
            self._audit(head, SPEC_PLACES[0], policy)

    def report(self, data: bytes) -> None:
        head = self._with(f"{TASK}/executor-report.md", data)
        task = homes.read(head, SPEC_PLACES[0])
        found = task and executor.read(head, task)
        if found and not found.flaws:
            self._audit(head, SPEC_PLACES[0], found)

    def bundle(self, data: bytes) -> None:
        verify.verify(data, self._trust, verify.Expected(repository="example.com/a"))

    def statement(self, data: bytes) -> None:
        """Also with its digests made right, as a dishonest signer would."""
        self.bundle(envelope.Envelope(data).to_bytes())
        try:
            payload = statement.build(json.loads(data)["predicate"])
        except (ValueError, LookupError, TypeError, RecursionError):
            return
        self.bundle(envelope.Envelope(payload).to_bytes())
        with suppress(envelope.MalformedError):
            _render(statement.outcome(statement.parse(payload)), ("text", "markdown"))

    def trust(self, data: bytes) -> None:
        (self._folder / "trust.toml").write_bytes(data)
        with suppress(GateError):
            trust_file.load(os.fspath(self._folder / "trust.toml"), [])

    def _with(self, path: str, data: bytes) -> Snapshot:
        entries = {**self._head.entries, path: ("100644", _Overlay.ID)}
        return Snapshot(self._head.revision, "fuzzed", entries, _Overlay(self._head.blobs, data))

    def _audit(self, head: Snapshot, spec: str, meaning: object) -> None:
        """An audit costs as much as fifty readings, so few are run, and none twice."""
        self._wait -= 1
        if self._wait < 0 and repr(meaning) not in self._seen:
            self._wait = 20
            self._seen.add(repr(meaning))
            sides = Sides(self._base, head, self._base)
            comparison = between(sides, "audit-spec", [spec], all_specs=False, needs_report=False)
            _render(Outcome(audit(self._workspace, comparison).report, False))


def _render(outcome: Outcome, formats: Sequence[str] = reports.FORMATS) -> None:
    for name in formats:
        if name != "html" or next(_RENDERED) % 50 == 0:  # a page costs as much as ten audits
            reports.render(outcome, name).encode()
