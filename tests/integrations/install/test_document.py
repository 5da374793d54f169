"""Edits to another program's settings change nothing else in the file."""

import pytest

from gate.integrations.install.settings.document import Document
from gate.support.errors import GateError

ENTRY = {"command": "/opt/zoë's \U0001f600/gate", "args": ["serve"], "more": [{"id": "no"}]}
# Each has a table `t` and a list `l`, or a place for them.
LAYOUTS = {
    "plain.json": '{\n  "t": {\n    "a": 1.10\n  },\n  "l": [\n    {"a": "\\u00e9"}\n  ]\n}\n',
    "tight.json": '{"t":{"a":1e3},"l":[{"a":1}]}',
    "tabs.json": '{\n\t"x": 12345678901234567890.0\n}\n',
    "remarks.json": '// A\n{\n "t": { /* B */\n  "a": 1 // C\n }, // D\n "l": [1] // E\n}\n// F\n',
    "commas.jsonc": '{\n  "t": {\n    "a": "//", // A\n  },\n  "l": [\n    {},\n  ],\n}\n',
    "values.yaml": "v: 1.10\nt:\n  a: {PIN: 0123, C: NO, AT: 12:30, N: ~}\nl:\n  - True\n",
    "remarks.yaml": "# A\n---\nt: # B\n    a: 1 # C\n\n   # D\n\n# E\nl:\n-   a: 1\n    # F\n# G\n",
    "scalars.yaml": "t:\n  a: |\n    one\n    # two\nl:\n  - a: >\n      folded\n      text\n",
    "flow.yaml": "t: { a: 1 }  # A\nl: [\n  a,  # B\n  b\n]\n",
    "anchors.yaml": "%YAML 1.1\n---\nb: &b\n  x: 1\nt:\n  <<: *b\nl:\n  - *b\n",
    "absent.yaml": "é: 1",
    "only-comments.yaml": "# A\n",
    "tables.toml": '# A\nv = 0x10\n\n[t.a]  # B\nx = 1\n\n[[l]]\nx = "1"\n\n# C\n[z]\nx = 1\n',
    "inline.toml": "t = {a = 1}\nl = [\n    { a = 1 },  # A\n]\n",
    "absent.toml": "v = 1\n",
}


def edited(path, change):
    document = Document(str(path))
    change(document)
    document.edit().apply()
    return Document(str(path))


@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.parametrize("saved", ["\n utf-8", "\r\n utf-8-sig", "\r\n utf-16"], ids=ascii)
def test_adding_and_removing_gives_back_every_byte(tmp_path, name, saved):
    newline, encoding = saved.split(" ")
    path, data = tmp_path / name, LAYOUTS[name].replace("\n", newline).encode(encoding)
    path.write_bytes(data)
    before = Document(str(path))
    edited(path, lambda document: document.put(("t", "gate"), ENTRY))
    after = edited(path, lambda document: document.extend(("l",), [ENTRY]))
    assert after.values == {
        **before.values,
        "t": {**before.table("t"), "gate": ENTRY},
        "l": [*before.items("l"), ENTRY],
    }
    moved = edited(path, lambda document: document.replace(("t", "gate", "command"), "é\U0001f600"))
    assert moved.table("t", "gate")["command"] == "é\U0001f600"
    edited(path, lambda document: document.remove(("t", "gate")))
    edited(path, lambda document: document.remove(("l", len(before.items("l")))))
    assert path.read_bytes() == data


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '{"t": {\n  // A\n  "gate": {\n    "x": 1 // B\n  },\n  // C\n  "z": 1\n}}'),
        ("a.json", '{\n  "t": {\n    // A\n    "gate": {} // B\n    // C\n  },\n  "z": 1\n}'),
        ("a.yaml", "t:\n  # A\n  gate:\n    x: 1  # B\n  # C\n  z: 1\n"),
        ("a.yaml", "t:  # A\n  gate:  # B\n    x: 1\n# C\nz: 1\n"),
        ("a.toml", "# A\n[t.gate]\n# B\nx = 1\n\n# C\n[z]\nx = 1\n"),
    ],
)
def test_comments_in_and_around_a_removed_entry_stay(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    left = edited(tmp_path / name, lambda document: document.remove(("t", "gate"))).text
    assert "gate" not in left and all(f" {mark}\n" in left for mark in "ABC")


def test_an_edit_that_an_alias_would_spread_is_refused(tmp_path):
    (tmp_path / "a.yaml").write_text("t: &t\n  a: 1\nother: *t\n")
    with pytest.raises(GateError, match="cannot change alone"):
        Document(str(tmp_path / "a.yaml")).put(("t", "gate"), 1)


def test_a_file_that_changed_meanwhile_is_not_replaced(tmp_path):
    document = Document(str(tmp_path / "a.json"))
    document.put(("gate",), 1)
    (tmp_path / "a.json").write_text("{}")
    with pytest.raises(GateError, match="has just been changed"):
        document.edit().apply()
