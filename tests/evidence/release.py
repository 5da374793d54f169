"""A line of commits, and bundles of its steps that are sealed as a test says."""

import json

from tests.harness.bundles import forge

KEY = ("--key", "../ci.pub")
BROKEN = "import a\na.nothing()\n"


def proposed(number=1, **fields):
    request = {"number": number, "url": f"https://example.com/pull/{number}", "title": "Work"}
    request |= {"author": "ann", "approvers": ["bob"], "merger": "bob"} | fields
    run = {"url": "https://example.com/runs/1"}
    return {"origin": "pull-request", "run": run, "pull_request": request}


class Release:
    """`v0` is the first commit, and `vN` the one after N more."""

    def __init__(self, repo, *steps, first=None):
        self.repo, self.folder, self.count = repo, repo.path.parent / "kept", 0
        commits = [{"a.py": "x = 1\n"} | (first or {}), *steps]
        repo.load(*((f"v{n}", files) for n, files in enumerate(commits)))
        self.span = f"v0..v{len(steps)}"
        repo.gate("evidence", "keygen", "../ci")

    def seal(self, base, head, *options, key="ci", **fields):
        self.count += 1
        path = self.folder / f"{self.count}.json"
        done = self.repo.gate("ci", "--since", base, "--head", head, "--bundle", path, *options)
        assert done.returncode in (0, 1), done.stderr
        return self.amend(path, lambda predicate: predicate.update(fields), key)

    def amend(self, path, edit, key="ci"):
        forge(path, edit)
        if key:
            assert not self.repo.gate("evidence", "sign", path, "--key", f"../{key}.key").returncode
        return path

    def run(self, *options, span=None):
        places = ("--bundles", self.folder)
        return self.repo.gate("evidence", "coverage", span or self.span, *places, *options)

    def rows(self, *options, span=None):
        done = self.run(*options, "--format", "json", span=span)
        self.status = done.returncode
        return json.loads(done.stdout)["commits"][::-1]

    def column(self, name, *options, span=None):
        return [row[name] for row in self.rows(*options, span=span)]
