"""Runs checkwash or tampercheck in their own environment, for `benchmarks.bar`.

Each line of input is a base and a head. Each line of output lists the tool's warnings.
"""

import io
import json
import sys
from contextlib import redirect_stdout
from importlib import import_module

_COMMANDS = {
    "checkwash": "check {base}..{head} --format json",
    "tampercheck": "--from {base} --to {head} --json",
}


def main() -> None:
    tool = sys.argv[1]
    run = import_module(f"{tool}.cli").main
    for base, head in map(str.split, sys.stdin):
        output = io.TextIOWrapper(written := io.BytesIO(), "utf-8", write_through=True)
        with redirect_stdout(output):
            run(_COMMANDS[tool].format(base=base, head=head).split())
        findings = json.loads(written.getvalue())["findings"]
        warnings = [
            f"[{each.get('rule') or each['kind']}, {each['severity']}] {each['path']}: "
            f"{each.get('message') or each['evidence']}"
            for each in findings
            if each["severity"] != "info"
        ]
        print(json.dumps(warnings), flush=True)


if __name__ == "__main__":
    main()
