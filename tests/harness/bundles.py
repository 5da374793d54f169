"""Reading bundles, and forging them as a dishonest signer would."""

import base64
import hashlib
import json

import rfc8785


def statement_of(path):
    return json.loads(base64.b64decode(json.loads(path.read_text())["payload"]))


def forge(path, edit):
    """Edit the predicate, and make the rest agree with it. The result is unsigned."""
    statement = statement_of(path)
    predicate = statement["predicate"]
    edit(predicate)
    report = predicate["report"]
    head = {"gitCommit": report["head"]["commit"], "gitTree": report["head"]["tree"]}
    statement["subject"][0]["digest"] = {kind: value for kind, value in head.items() if value}
    statement["subject"][1]["digest"]["sha256"] = hashlib.sha256(rfc8785.dumps(report)).hexdigest()
    payload = base64.b64encode(rfc8785.dumps(statement)).decode()
    path.write_text(
        json.dumps(json.loads(path.read_text()) | {"payload": payload, "signatures": []})
    )


def verified(repo, bundle, *options, **more):
    done = repo.gate("evidence", "verify", bundle, *options, "--format", "json", **more)
    assert done.returncode in (0, 1), done.stderr
    result = json.loads(done.stdout)
    assert done.returncode == (not result["passed"])
    return result


def failures(result):
    checks = result["checks"].items()
    return {name: check["detail"] for name, check in checks if check["status"] == "failed"}
