"""A folder with all that a third party needs to judge a release again, offline.

Nothing in it is believed. Its bundles answer to the verifier's own keys, and its history to the id
of the release's last commit.
"""

import hashlib
import os
import shutil
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import rfc8785
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from gate.evidence import attestations, coverage_formats, envelope, keys, rows, standing, trust_file
from gate.evidence.coverage import Coverage, Survey, Terms
from gate.evidence.envelope import Envelope, MalformedError
from gate.git import packs
from gate.git.repository import Repository
from gate.support.errors import GateError
from gate.support.text import as_json, decode, well_formed

BUNDLES, HISTORY = "bundles", "history.pack"

_MANIFEST, _CLAIMS = "release.json", "coverage.json"
_GUIDE = """\
The audit evidence for the release that ends at commit
{end}

coverage.html shows it, in the words of whoever made this folder. To check it, offline:

    gate evidence verify-release THIS_FOLDER --trust TRUST_FILE \\
        --expect-base PREVIOUS_RELEASE_COMMIT --expect-head COMMIT

Get the keys, and both commits, from somewhere other than this folder. Its own trust.toml
only says which keys its maker trusted. A first release has no base.
"""


class Manifest(NamedTuple):
    """What a hand-over says of itself."""

    start: str | None  # the commit before the first of the range
    end: str
    cuts: list[str]  # the commits whose parents are left out
    repositories: list[str]
    needs_name: bool
    strict: bool
    require_approval: bool
    has_source: bool
    trust_sha256: str

    @property
    def span(self) -> str:
        return f"{self.start}..{self.end}" if self.start else self.end


def claim(folder: str) -> None:
    if os.path.lexists(folder) and (not os.path.isdir(folder) or os.listdir(folder)):
        raise GateError(f"{folder} is there already; name a new folder, or an empty one")


class Writer:
    """Lays a surveyed release out as a hand-over. With a key, it signs the exports too."""

    def __init__(
        self,
        repository: Repository,
        survey: Survey,
        terms: Terms,
        key: Ed25519PrivateKey | None,
        *,
        with_source: bool,
    ) -> None:
        self._repository, self._survey, self._terms = repository, survey, terms
        self._key, self._with_source = key, with_source
        line = survey.line
        self._within = survey.witnesses[line.first :]
        every = [witness for witnesses in self._within for witness in witnesses]
        self._oldest = max(0, min([line.first, *(w.step.start for w in every)]) - 1)
        self._places: dict[Envelope, str] = {}
        self._bundles: dict[str, bytes] = {}
        for bundle in (witness.bundle for witness in every):
            if bundle.envelope not in self._places:
                data = bundle.envelope.to_bytes()
                name = f"{bundle.tree('head')[:12]}.{hashlib.sha256(data).hexdigest()[:16]}"
                path = self._places[bundle.envelope] = f"{BUNDLES}/gate-{name}.json"
                self._bundles[path] = data

    def write(self, folder: str) -> None:
        """The folder appears whole, or not at all."""
        target = os.path.realpath(folder)
        draft = os.path.join(os.path.dirname(target), f".gate-{os.urandom(8).hex()}")
        try:
            os.makedirs(os.path.join(draft, BUNDLES))
            for name, data in self._files():
                os.makedirs(os.path.dirname(path := os.path.join(draft, name)), exist_ok=True)
                with open(path, "wb") as file:
                    file.write(data)
            pack = os.path.join(draft, HISTORY)
            packs.write(self._repository, pack, self._objects(), reachable=self._with_source)
            if os.path.isdir(target):
                os.rmdir(target)
            os.rename(draft, target)
        except OSError as error:
            raise GateError(f"cannot write {folder}: {error.strerror}; check the place") from error
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def _objects(self) -> list[str]:
        line = self._survey.line
        if self._with_source:
            return [line.end]
        policies = sorted(line.policy_objects - {self._repository.empty_tree})
        return [*(commit.id for commit in line.commits[self._oldest :]), *policies]

    def _files(self) -> Iterator[tuple[str, bytes]]:
        trust = trust_file.written(self._terms.trust).encode()
        manifest = as_json({"schema": 1, **self._manifest(trust)._asdict()}).encode()
        yield _MANIFEST, manifest
        yield "README.txt", _GUIDE.format(end=self._survey.line.end).encode()
        if self._terms.trust.keys:
            yield "trust.toml", trust
        yield from self._bundles.items()
        coverage = self._coverage()
        for kind in ("json", "csv", "html"):
            yield f"coverage.{kind}", well_formed(coverage_formats.render(coverage, kind)).encode()
        summary = attestations.summary(self._survey, self._terms, manifest, self._bundles)
        yield from self._attested("verification-summary", summary)
        tested = (rows.with_results(standing.deciding(w), w) for w in self._within if w)
        for path, bundle in {
            self._places[w.bundle.envelope]: w.bundle for w in tested if w
        }.items():
            if result := attestations.test_result(bundle, path, self._bundles[path]):
                name = os.path.basename(path).removesuffix(".json")
                yield from self._attested(f"test-results/{name}", result)

    def _manifest(self, trust: bytes) -> Manifest:
        line, terms = self._survey.line, self._terms
        cuts = self._repository.cuts() if self._with_source else {line.commits[self._oldest].id}
        return Manifest(
            line.commits[line.first - 1].id if line.first else None,
            line.end,
            sorted(cut for cut in cuts if self._repository.parents(cut)),
            list(terms.repositories),
            terms.needs_name,
            terms.strict,
            terms.require_approval,
            self._with_source,
            hashlib.sha256(trust).hexdigest(),
        )

    def _coverage(self) -> Coverage:
        """With the folder's own paths in place of those on the machine that made it."""
        coverage = self._survey.coverage
        commits = (
            replace(row, bundle=self._places[standing.deciding(each).bundle.envelope])
            if row.bundle
            else row
            for row, each in zip(coverage.commits, reversed(self._within), strict=True)
        )
        return replace(coverage, commits=tuple(commits), unreadable=())

    def _attested(self, name: str, document: dict[str, Any]) -> Iterator[tuple[str, bytes]]:
        yield f"{name}.json", as_json(document).encode()
        if self._key:
            sealed = Envelope(rfc8785.dumps(document))
            signed = sealed.with_signatures([keys.signature(sealed, self._key)])
            yield f"{name}.dsse.json", signed.to_bytes()


def manifest(folder: str) -> Manifest:
    path = os.path.join(folder, _MANIFEST)
    try:
        data = _json(path)
        envelope.conform("release", data, "it")
    except MalformedError as error:
        raise GateError(f"cannot use {path}: {error}; ask for the folder again") from error
    return Manifest(**{name: data[name] for name in Manifest._fields})


def contradicted(folder: str, coverage: Coverage) -> list[str]:
    """The commits of which the folder's own account says other than its evidence does.

    Its maker may have had other keys or programs, so a step that either cannot judge is left out.
    """
    path = os.path.join(folder, _CLAIMS)
    try:
        claims = {row["commit"]: (row["status"], row["approval"]) for row in _json(path)["commits"]}
    except (MalformedError, KeyError, TypeError) as error:
        raise GateError(f"{path} is damaged; ask for the folder again") from error
    found = {row.commit: (row.status, row.approval) for row in coverage.commits}
    unjudged = ("untrusted", "not evaluated")
    return [
        commit
        for commit in {**found, **claims}
        if (said := claims.get(commit, ("",))) != (seen := found.get(commit, ("",)))
        and said[0] not in unjudged
        and seen[0] not in unjudged
    ]


def _json(path: str) -> Any:
    if not os.path.isfile(path):
        raise GateError(f"there is no {path}; give a folder that `coverage --hand-over` wrote")
    return envelope.strict_json(decode(envelope.read(path)), "it")
