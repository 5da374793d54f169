"""What `gate hook stop` answers to an agent's event."""

import json


def test_it_is_silent_then_blocks_then_only_tells(repo):
    def stop(event):
        done = repo.gate("hook", "stop", stdin=event)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout or "null")

    repo.commit({"a.py": "import b\n", "b.py": ""})
    assert stop("{}") is None
    repo.write({"b.py": "import a\n"})
    for event in ("{}", "[]", "not JSON"):
        assert stop(event)["decision"] == "block"
    assert "new-cycle" in stop('{"stop_hook_active": true}')["systemMessage"]
