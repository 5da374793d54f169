"""Fuzz one reader: `python -m benchmarks.fuzz READER FOLDER [libFuzzer's options]`.

It needs `pip install atheris`. The corpus and any failing input are kept in FOLDER, and
`python -m benchmarks.fuzz READER FILE` runs one input again. An input may be refused; any other
exception, or ten seconds on one, is a fault.
"""

import importlib
import re
import sys
import tempfile
from pathlib import Path

_GATE = Path(__file__).resolve().parent.parent / "gate"
_MARKS = (
    rb"[] {} ** ../ [z-a] [[:a:]] &a *a !!set ? ~ null true 1e999 1.0 -1 nan 0001-01-01 "
    rb'\ud800 \U00110000 \u0000 \n \ "" :: ``` <!-- --- | {a,b}'
)


def main() -> None:
    name, place, *options = sys.argv[1:]
    atheris = importlib.import_module("atheris")
    readers = ["gate.specs", "gate.specs.policy", "gate.evidence", "gate.schemas"]
    # Instrumenting all of gate would slow each run tenfold.
    with atheris.instrument_imports(include=["gate"], exclude=_all_but(readers)):
        from benchmarks.fuzz_targets import Readers

    with tempfile.TemporaryDirectory(prefix="gate-fuzz-") as folder:
        target, seeds = Readers(Path(folder)).named(name)
        if not Path(place).is_file():
            Path(place).mkdir(parents=True, exist_ok=True)
            for number, seed in enumerate(seeds):
                Path(place, f"seed-{number}").write_bytes(seed)
        usual = ["-timeout=10", "-max_len=8192", f"-artifact_prefix={place}-"]
        words = Path(folder, ".git", "words")
        words.write_text(_dictionary(name), "ascii")
        atheris.Setup([sys.argv[0], f"-dict={words}", *usual, *options, place], target)
        atheris.Fuzz()


def _dictionary(name: str) -> str:
    """The words of the reader's schema, and the marks of its syntax."""
    schema = "executor-report" if name == "report" else name
    text = (_GATE / "schemas" / f"{schema}.schema.json").read_bytes()
    words = {*re.findall(rb'"(\w{2,30})"', text), *_MARKS.split(b" ")}
    return "".join('"{}"\n'.format("".join(map("\\x{:02x}".format, w))) for w in sorted(words))


def _all_but(packages: list[str]) -> list[str]:
    names = (f"gate.{path.parent.name}" for path in _GATE.glob("*/__init__.py"))
    return [name for name in names if name not in packages]


if __name__ == "__main__":
    main()
