"""The files that make a CI service or the pre-commit framework run gate."""

import re

from gate.git.snapshot import Snapshot

PRE_COMMIT_CONFIG = ".pre-commit-config.yaml"

_WORKFLOW = re.compile(
    r"\.(github|gitea|forgejo)/(workflows|actions)/.*\.ya?ml|\.gitlab-ci\.yml|\.gitlab/.*\.ya?ml"
    r"|\.circleci/config\.yml|(azure|bitbucket)-pipelines\.yml|Jenkinsfile|\.pre-commit-config\.yaml"
)
_RUNS_GATE = re.compile(
    r"(?<![\w-])gate[\s\\]+(ci|check|audit-spec|verify-spec|evidence|hook)\b"
    r"|(?<![\w-])gate-(audit|check|push|verify-spec)\b|\buses:\s*\S*/gate(?![\w-])"
)
_PROSE = re.compile(r"(?m)^[ \t-]*(#|name:).*|\b(echo|printf) +(\"[^\"$`\n]*\"|'[^'\n]*'|[\w ]*)")


def runs_gate(path: str, snapshot: Snapshot) -> bool:
    text = snapshot.text(path) if _WORKFLOW.fullmatch(path) else None
    return bool(text and _RUNS_GATE.search(_PROSE.sub("", text)))


def workflows(snapshot: Snapshot) -> list[str]:
    return sorted(p for p in snapshot.entries if p != PRE_COMMIT_CONFIG and runs_gate(p, snapshot))
