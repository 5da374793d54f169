"""The files that make a CI service or a hook manager run gate."""

import re

from gate.git.snapshot import Snapshot

PRE_COMMIT_CONFIG = ".pre-commit-config.yaml"

_WORKFLOW = re.compile(
    r"\.(github|gitea|forgejo)/(workflows|actions)/.*\.ya?ml|\.gitlab-ci\.yml|\.gitlab/.*\.ya?ml"
    r"|\.circleci/config\.yml|(azure|bitbucket)-pipelines\.yml|Jenkinsfile"
)
_HOOKS = re.compile(
    r"\.pre-commit-config\.ya?ml|prek\.toml|([^/]+/)?\.husky/[^/]+"
    r"|(\.?|\.config/)lefthook(-local)?\.(ya?ml|jsonc?|toml)|\.lefthook(-local)?/.+"
)
_RUNS_GATE = re.compile(
    r"(?<![\w-])gate\"?[\s\\]+(ci|check|audit-spec|verify-spec|evidence|hook)\b"
    r"|(?<![\w-])gate-(audit|check|push|verify-spec)\b|\buses:\s*\S*/gate(?![\w-])"
    r"|(?<![\w-])gate\.sh\b"  # the script that `init` has lefthook run
)
_PROSE = re.compile(r"(?m)^[ \t-]*(#|name:).*|\b(echo|printf) +(\"[^\"$`\n]*\"|'[^'\n]*'|[\w ]*)")


def runs_gate(path: str, snapshot: Snapshot) -> bool:
    text = snapshot.text(path) if _WORKFLOW.fullmatch(path) or _HOOKS.fullmatch(path) else None
    return bool(text and _RUNS_GATE.search(_PROSE.sub("", text)))


def workflows(snapshot: Snapshot) -> list[str]:
    return sorted(p for p in snapshot.entries if _WORKFLOW.fullmatch(p) and runs_gate(p, snapshot))
