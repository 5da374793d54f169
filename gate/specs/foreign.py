"""Specs with no frontmatter of gate's: Spec Kit, OpenSpec and Kiro folders, and plain Markdown."""

import hashlib
import re
from collections.abc import Sequence

from gate.specs import criteria, frontmatter, goal, markdown, prose
from gate.specs.spec import Criterion, Document, Format, Mention, Spec, Statement, Task
from gate.support import paths
from gate.support.text import decode

# By the document's name, where it is directly in the spec's folder.
_CRITERIA = {
    "spec.md": criteria.functional_requirements,
    "requirements.md": criteria.numbered,
    "bugfix.md": criteria.numbered,
}


def read_spec(spec_format: Format, documents: Sequence[Document]) -> Spec:
    """The first document stands for the spec. Those in subfolders are OpenSpec's deltas."""
    path = documents[0].path
    mentions: list[Mention] = []
    wording: list[str] = []
    tasks: list[Task] = []
    asked: list[Criterion] = []
    ruled_out: list[Statement] = []
    outlines, digests, aim = [], "", ""
    for document, data in documents:
        try:
            _, body = frontmatter.split(decode(data))
        except frontmatter.FrontmatterError:
            body = decode(data)  # it only begins with a rule
        tokens = markdown.parse(body)
        outlines.append(markdown.outline(tokens))
        found = prose.read(document, tokens)
        mentions += found.mentions
        if paths.parent(document) != paths.parent(path):
            asked += criteria.scenarios(document, tokens)
            continue
        if reader := _CRITERIA.get(paths.basename(document)):
            asked += reader(document, tokens)
        ruled_out += criteria.ruled_out(document, tokens)
        digests += f"{hashlib.sha256(data).hexdigest()}\n"
        aim = aim or goal.stated(tokens)
        wording += found.wording
        tasks += found.tasks
    is_archived = spec_format == "openspec" and "/changes/archive/" in path
    is_ticked = any(task.is_ticked for task in tasks) and not any(task.is_due for task in tasks)
    return Spec(
        path,
        hashlib.sha256(digests.encode()).hexdigest(),
        title=re.sub(r"(?i)^(feature specification|proposal|change):\s*", "", outlines[0].title),
        status="done" if is_archived or is_ticked else "open",
        words=tuple(word for outline in outlines for word in outline.words),
        format=spec_format,
        mentions=tuple(mentions),
        wording=tuple(wording),
        tasks=tuple(tasks),
        criteria=tuple(asked),
        goal=aim,
        ruled_out=tuple(ruled_out),
    )
