"""Whether gate installs from wheels alone on each platform. Needs uv and a package index.

    python -m benchmarks.wheels

pip takes the newest version even where it must be built. So each platform is resolved as pip would,
and then again with those versions and only wheels. The status is 1 if the README's list is wrong.
"""

import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHONS = ("3.11", "3.15")
PLATFORMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-unknown-linux-musl",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
)
WITHOUT_PARSERS = ("aarch64-pc-windows-msvc", "aarch64-unknown-linux-musl")
INSTALLS = ("plain", "action", "extras")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def resolve(platform: str, python: str, *options: str, given: str) -> tuple[bool, str]:
    """Whether it worked, and the pins or uv's reason."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-header"]
    command += ["--no-annotate", f"--python-platform={platform}", f"--python-version={python}"]
    done = subprocess.run(
        [*command, *options], cwd=ROOT, input=given, capture_output=True, text=True
    )
    return not done.returncode, done.stderr if done.returncode else done.stdout


def unbuilt(platform: str, python: str, install: str) -> str:
    """Why wheels do not suffice; empty if they do."""
    extras = ("mcp", "scip", "watch") if install == "extras" else ()
    optional = (each for extra in extras for each in PROJECT["optional-dependencies"][extra])
    wanted = "\n".join([*PROJECT["dependencies"], *optional])
    pinned = ["--constraints=constraints.txt"] if install == "action" else []
    is_resolved, pins = resolve(platform, python, "-", *pinned, given=wanted)
    if not is_resolved:
        raise SystemExit(pins)
    has_wheels, reason = resolve(platform, python, "-", "--only-binary=:all:", given=pins)
    if not has_wheels and "wheel" not in reason:
        raise SystemExit(reason)
    return "" if has_wheels else " ".join(reason.split())


def main() -> int:
    surprises = 0
    cases = list(product((*PLATFORMS, *WITHOUT_PARSERS), PYTHONS, INSTALLS))
    with ThreadPoolExecutor(4) as pool:
        reasons = pool.map(lambda case: unbuilt(*case), cases)
        for (platform, python, install), reason in zip(cases, reasons, strict=True):
            is_expected = bool(reason) == (platform in WITHOUT_PARSERS)
            surprises += not is_expected
            result = "needs a compiler" if reason else "wheels"
            remark = "" if is_expected else f"  UNEXPECTED {reason}"
            print(f"{platform:28}{python:6}{install:8}{result}{remark}")
    return 1 if surprises else 0


if __name__ == "__main__":
    sys.exit(main())
