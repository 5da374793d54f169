"""A document reads the same however it was saved, and however short it is."""

import pytest

from gate.support.text import decode
from tests.harness.repo import SPEC, spec

MARKED = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"", ""),
        (b"\xe9", "é"),
        (b"\x80", "€"),
        (b"Gr\xf6\xdfe", "Größe"),
        (b"\x93na\xefve\x94 \x97 \x8aa\x9e", "“naïve” — Šaž"),
        (b"\xe0\xe8\xec\xf2\xf9\xe7\xf1", "àèìòùçñ"),
        (b"a" * 5000 + b"\x80", "a" * 5000 + "€"),
        (b"\xc3\xa9", "é"),
        (b"\x1b\x01\xe2\x80\xae\xc3\x83\xc2\xa9", "\x1b\x01\u202eÃ©"),
        (b"# coding: cp1251\r\n\xe9\r", "# coding: cp1251\né\n"),
        (b"+/v8 a", "+/v8 a"),
        (b"\xff\xfe\xe9\x00", "é"),
        (b"\xfe\xff\x00\xe9", "é"),
        (b"\xff\xfe\x00\x00\xe9\x00\x00\x00", "é"),
        (b"\x00\x00\xfe\xff\x00\x00\x00\xe9", "é"),
        (b"\xef\xbb\xbf", ""),
        (b"a\x81\xe9", "a\x81é"),
    ],
    ids=lambda value: ascii(value[-12:]),
)
def test_bytes_give_this_text(data, text):
    assert decode(data) == text


@pytest.mark.parametrize("encoding", [*MARKED, "cp1252"])
def test_a_spec_and_a_config_name_the_same_files_cold_and_warm(repo, encoding):
    mark = "\ufeff" * (encoding in MARKED)
    documents = {"gate.toml": 'allow = ["€.txt"]', SPEC: spec("touches: [größe.txt]")}
    saved = {path: (mark + text).encode(encoding) for path, text in documents.items()}
    repo.commit(saved | {"größe.txt": "", "€.txt": "", "é.txt": ""})
    repo.write({"größe.txt": "1", "€.txt": "1", "é.txt": "1"})
    for _ in ("cold", "warm"):
        changes = repo.report("check", "--spec", SPEC)["changes"]
        assert {change["path"]: change["scope"] for change in changes} == {
            "größe.txt": "declared",
            "€.txt": "allowed",
            "é.txt": "creep",
        }
