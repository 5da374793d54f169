"""Syntax that is newer than a grammar must not make an audit incomplete."""

from pathlib import Path

import pytest
import yaml

from gate.syntax import registry, trees

SAMPLES = yaml.safe_load(Path(__file__).with_name("newest_syntax.yaml").read_text())


@pytest.mark.parametrize("name", SAMPLES)
def test_it_parses(name):
    language = registry.language_for(name)
    parsed = {text: trees.parse(language, f"{text}\n".encode()) for text in SAMPLES[name]}
    assert [text for text, tree in parsed.items() if tree.root.has_error] == []


@pytest.mark.parametrize("name", SAMPLES)
def test_a_real_error_is_not_masked(name):
    text = f"{SAMPLES[name][0]}\n) = ] (\n"
    assert trees.parse(registry.language_for(name), text.encode()).root.has_error
