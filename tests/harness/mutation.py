"""Each language's project, and random edits to it, for the seeded properties."""

import re

import yaml

from tests.harness.repo import ROOT

LANGUAGES = {
    file.parent.name: yaml.load(file.read_bytes(), yaml.CSafeLoader)
    for file in sorted((ROOT / "tests" / "languages").glob("*/project.yaml"))
}


def exactly(files):
    return {path: text if text is None else text.encode() for path, text in files.items()}


def mutated(project, chance):
    """A careless edit: a word is changed, a line or a file goes, or a file moves."""
    path = chance.choice(sorted(project))
    text, how = project[path], chance.random()
    words = re.findall(r"\w+", text) or ["x"]
    if how < 0.55:
        other = chance.choice([*re.findall(r"\w+", "".join(project.values())), *["fresh"] * 300])
        return {path: re.sub(rf"\b{chance.choice(words)}\b", other, text)}
    if how < 0.85:
        lines = text.splitlines(keepends=True)
        return {path: text.replace(chance.choice(lines or [""]), "", 1)}
    folder = chance.choice(sorted(project)).rpartition("/")[0]
    return {path: None} | ({f"./{folder}/{path.rpartition('/')[2]}": text} if how < 0.93 else {})
