"""What `init` has a team commit names a gate that a teammate can fetch."""

import json

import pytest

from gate.integrations.install.origin import Origin, recorded
from gate.support.version import VERSION


@pytest.mark.parametrize(
    ("url", "shared", "action"),
    [
        ("ssh://git@github.com/acme/gate.git", "https://github.com/acme/gate", "acme/gate@c0"),
        ("https://me:secret@git.example:8443/gate.git", "https://git.example:8443/gate.git", None),
        ("ssh://git@git.example:2222/a/gate", "ssh://git@git.example:2222/a/gate", None),
        ("ssh://me@git.example/a/gate", "https://git.example/a/gate", None),
    ],
)
def test_a_repository_is_named_without_credentials(url, shared, action):
    origin = recorded(json.dumps({"url": url, "vcs_info": {"commit_id": "c0"}}))
    assert (origin, origin.action) == (Origin(shared, "c0"), action)


def test_a_package_is_named_if_others_can_get_it():
    def wheel(url):
        return recorded(json.dumps({"url": url, "archive_info": {}}))

    assert recorded(None).requirement == f"gate-audit=={VERSION}"
    assert wheel("https://a.example/g.whl").requirement == "gate-audit @ https://a.example/g.whl"
    assert wheel("https://a.example/g.whl?token=secret") == wheel("file:///g.whl") == Origin()


def test_a_clone_is_named_by_its_last_pushed_commit(repo):
    pushed = repo.commit({"a": "1"})
    repo.commit({"a": "2"})
    record = json.dumps({"url": repo.path.as_uri(), "dir_info": {}})
    repo.git("remote", "add", "origin", "git@github.com:acme/gate.git")
    assert recorded(record) == Origin()
    repo.git("update-ref", "refs/remotes/origin/main", pushed)
    assert recorded(record).action == f"acme/gate@{pushed}"
