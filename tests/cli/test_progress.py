"""The progress bar, which only a terminal sees."""

import os
import subprocess

from tests.harness.repo import ENVIRONMENT, GATE, posix_only


@posix_only
def test_long_parsing_shows_a_bar_on_stderr(repo):
    repo.load(("main", {f"m{n}.py": f"x = {n}\n" for n in range(210)}))
    screen, line = os.openpty()
    with open(screen, "rb", buffering=0) as shown, open(line, "wb") as errors:
        done = subprocess.run(
            [GATE, "index"], cwd=repo.path, env=ENVIRONMENT, stdout=subprocess.PIPE, stderr=errors
        )
        errors.write(b"END")
        errors.flush()
        text = b""
        while not text.endswith(b"END"):
            text += shown.read(4096)
    assert done.returncode == 0 and b"Parsing" not in done.stdout
    assert b"Parsing" in text and b" 47%" in text and b"100%" in text
