"""`left-unused`, in each language."""

import pytest

# A file with a place for a call, the call, and a place for the private helper that it names.
LANGUAGES = {
    "a.py": ("def run():\n    pass\n    CALL\nHELPER", "_shout()", "def _shout():\n    _shout()\n"),
    "a.ts": ("export function run() { CALL }\nHELPER", "shout();", "function shout() {}\n"),
    "a.js": ("export class A { run() { CALL }\nHELPER }", "this.#shout();", "#shout() {}\n"),
    "a.go": ("package a\nfunc Run() { CALL }\nHELPER", "shout()", "// shout.\nfunc shout() {}\n"),
    "lib.rs": ("pub fn run() { CALL }\nHELPER", "shout();", "fn shout() {}\n"),
    "A.java": ("class A { void run() { CALL }\nHELPER }", "shout();", "private void shout() {}"),
    "A.cs": ("class A { void Run() { CALL }\nHELPER }", "Shout();", "private void Shout() {}"),
    "a.php": (
        "<?php class A { function run() { CALL }\nHELPER }",
        "$this->shout();",
        "private function shout() {}",
    ),
    "a.c": ("HELPER\nvoid run(void) { CALL }\n", "shout();", "static void shout(void) {}"),
}


def unused(repo, base, head):
    findings = repo.audit(base, head)["findings"]
    return [(f["severity"], f["message"]) for f in findings if f["rule"] == "left-unused"]


def files(path, has_call, has_helper):
    text, call, helper = LANGUAGES[path]
    return {path: text.replace("CALL", call * has_call).replace("HELPER", helper * has_helper)}


@pytest.mark.parametrize("path", LANGUAGES)
def test_a_helper_loses_its_last_use(repo, path):
    ((severity, message),) = unused(repo, files(path, True, True), files(path, False, True))
    assert severity == "note" and message.lower().endswith("shout` has lost its last use")


@pytest.mark.parametrize("path", LANGUAGES)
@pytest.mark.parametrize("is_called", [False, True])
def test_a_helper_is_added(repo, path, is_called):
    found = unused(repo, files(path, False, False), files(path, is_called, True))
    assert len(found) == (not is_called)


@pytest.mark.parametrize(
    "head",
    [
        {"a.py": "def shout(): pass\n"},
        {"a.py": "import atexit\n@atexit.register\ndef _shout(): pass\n"},
        {"a.py": "def _shout(): pass\n", "b.py": "from a import _shout\n"},
        {"a.py": "def _shout(): pass\nglobals()['_shout']()\n"},
        {"a.py": "import json\nclass A(json.JSONEncoder):\n    def _hook(self): pass\n"},
        {"a.go": "package main\nfunc init() {}\nfunc main() {}\n"},
    ],
)
def test_what_may_be_used_is_left_alone(repo, head):
    assert unused(repo, {"README": ""}, head) == []
