"""CODEOWNERS, by GitHub's rules and by GitLab's."""

import pytest

from gate.git.repository import Repository
from gate.specs.policy.owners import Owners

SECTIONS = """\
* @all
!*.lock

[Web team][2] @web @design
ui/
ui/api.ts @api
!/ui/made/
/ui/made/kept.ts @never

^[Docs]
guide/*.md @writers

[WEB TEAM] @late
*.css
"""
PLAIN = "* @all\nguide/*.md @writers\n!*.lock\nlogs/ @ops\n/free\n"


def owners_of(repo, files, *places):
    repo.load(("main", files))
    repository = Repository(str(repo.path))
    owners = Owners(repository.commit(repo.id()))
    return {path: " ".join(owners.of(path)) for path in places}


@pytest.mark.parametrize("place", [".gitlab/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"])
def test_each_of_gitlabs_sections_names_its_own_owners(repo, place):
    expected = {
        "a.py": "@all",
        "a.lock": "",
        "ui/a.ts": "@all @web @design",
        "ui/a.lock": "@web @design",
        "ui/api.ts": "@all @api",
        "ui/a.css": "@all @late",
        "ui/made/kept.ts": "@all",
        "ui/guide/a.md": "@all @web @design @writers",
    }
    assert owners_of(repo, {place: SECTIONS}, *expected) == expected


@pytest.mark.parametrize("place", [".github/CODEOWNERS", "CODEOWNERS"])
def test_on_github_the_last_match_decides_and_a_slash_anchors(repo, place):
    expected = {
        "guide/a.md": "@writers",
        "ui/guide/a.md": "@all",
        "a.lock": "@all",
        "ui/logs/a": "@ops",
        "ui/logs": "@all",
        "free/a": "",
    }
    assert owners_of(repo, {place: PLAIN}, *expected) == expected
