"""Signals, full disks, bad caches, rivals and closed pipes: the right report, or a refusal."""

import json
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from gate.git.temporary import remove_folder
from gate.graph.index.parsing import _CHUNK_BYTES, _WORTH_WORKERS
from tests.harness.bundles import verified
from tests.harness.faults import Capped, belongings, stoppable, untouched
from tests.harness.repo import ENVIRONMENT, GATE, ROOT, blocking, posix_only

pytestmark = [pytest.mark.thorough, posix_only]

POINTS = int(os.environ.get("GATE_TEST_SEEDS", "4"))
BROKEN = [("dangling-reference", "b.py")]
SEAL = ("check", "--staged", "--bundle", "old.json", "--key", "ci.key", "--format", "json")
INTERRUPTED = "gate: error: interrupted\n"


@pytest.fixture
def work(repo):
    """A staged fault, with other work unstaged, a key, and a bundle from before."""
    repo.commit({"a.py": "def f(): ...\n", "b.py": "from a import f\n"})
    repo.write({"a.py": "def g(): ...\n"})
    repo.git("add", "a.py")
    repo.write({"notes.txt": "Unsaved elsewhere.\n" * 200})
    shutil.copy(ROOT / "tests/evidence/bundles-1/passed.json", repo.path / "old.json")
    return repo


@pytest.fixture
def env(tmp_path):
    (tmp_path / "scratch").mkdir()
    return {"TMPDIR": str(tmp_path / "scratch")}


def with_enough_for_workers(repo):
    count = _WORTH_WORKERS // _CHUNK_BYTES + 2
    repo.write({f"m{n}.py": f"x = {n}\n#" + "-" * _CHUNK_BYTES for n in range(count)})


def forget(repo):
    shutil.rmtree(repo.path / ".git/gate", ignore_errors=True)


def points(run, repo, number, last=0):
    """Steps spread over a cold run, and each of its last few."""
    run()
    forget(repo)
    total = run(0, number).steps
    spread = random.Random(number).sample(range(1, total + 1), min(POINTS, total))
    return sorted({*spread, *range(total - last + 1, total + 1)})


def assert_stopped(run, step, number, whole, env):
    ending = run(step, number)
    if 0 < ending.steps < step:  # runs differ in length, and this one got no signal
        assert ending[:3] == whole[:3]
    elif number == signal.SIGKILL:
        assert ending.status == -number
        return
    else:
        # A signal that comes as the work ends may be too late to stop it.
        assert (ending.status, ending.errors) == (2, INTERRUPTED) or ending[:3] == whole[:3]
    assert os.listdir(env["TMPDIR"]) == []


@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_stopped_at_any_point_of_sealing(work, env, name):
    number, bundle = getattr(signal, name), work.path / "old.json"
    work.gate("evidence", "keygen", "ci")
    before, status = belongings(work), work.git("--no-optional-locks", "status", "--porcelain")
    with stoppable(work, *SEAL, env=env) as run:
        whole, sealed = run(), bundle.read_bytes()
        assert blocking(json.loads(whole.output)) == BROKEN
        seen = set()
        for step in points(run, work, number, last=16):
            forget(work)
            bundle.write_bytes(before[bundle])
            assert_stopped(run, step, number, whole, env)
            after = belongings(work)
            seen.add(after[bundle])
            assert before.items() <= (after | {bundle: before[bundle]}).items()
            # Only a kill can leave a draft, and git does not see it.
            assert number == signal.SIGKILL or after.keys() == before.keys()
            assert work.git("--no-optional-locks", "status", "--porcelain") == status
        assert seen == {before[bundle], sealed}
        assert run()[:3] == whole[:3]


@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM", "SIGHUP"])
def test_stopped_at_any_point_of_indexing(work, env, name):
    number = getattr(signal, name)
    with_enough_for_workers(work)
    with (
        untouched(work),
        stoppable(work, "index", "--format", "json", env=env) as run,
        stoppable(work, "export", env=env) as export,
    ):
        whole, graph = run(), export().output
        assert json.loads(whole.output)["parsed"] == len(list(work.path.glob("*.py")))
        assert "m5.py::x" in graph
        for step in points(run, work, number):
            forget(work)
            assert_stopped(run, step, number, whole, env)
            assert export()[:3] == (0, graph, "")


def test_a_scratch_folder_goes_even_while_it_is_written_to(tmp_path):
    """As by a git whose start was interrupted, so that gate never learnt its id."""
    folder = tmp_path / "gate-1"
    folder.mkdir()
    script = "for n in range(10**9): open(f'gate-1/{n}', 'w').close(); n == 500 and print(n)"
    command = [sys.executable, "-uc", script]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        remove_folder(str(folder))
        writer.kill()
    assert list(tmp_path.glob("gate-*")) == []


@pytest.mark.measured
def test_an_interrupted_keygen_leaves_both_keys_or_neither(repo, env):
    with stoppable(repo, "evidence", "keygen", "ci", env=env) as run:

        def left_by(*stop):
            ending, files = run(*stop), list(repo.path.glob("ci.*"))
            assert all(file.read_bytes().endswith(b"KEY-----\n") for file in files)
            for file in files:
                file.unlink()
            return ending.steps, len(files)

        left_by()
        total, _ = left_by(0, signal.SIGINT)
        steps = range(max(total - 12, 1), total + 1)
        assert {left_by(step, signal.SIGINT)[1] for step in steps} == {0, 2}


@pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="no worker is forked here"
)
@pytest.mark.measured
def test_a_dead_worker(work, env):
    with_enough_for_workers(work)
    with untouched(work), stoppable(work, "check", "--format", "json", env=env) as run:
        status, output, errors, _ = run(0, signal.SIGKILL, in_worker=True)
        assert (status, output) == (2, "") and "a parser process died" in errors
        assert os.listdir(env["TMPDIR"]) == []
        assert blocking(json.loads(run().output)) == BROKEN


@pytest.mark.parametrize("room", [0, 300, 1000, 6000])
def test_a_full_disk(work, env, room):
    """With more room it fails later: at the scratch files, at git's, at the bundle or the cache."""
    full = Capped(work.path, file_size=room)
    with untouched(work):
        if room < 6000:
            for command in (["check"], SEAL[:4]):
                message = full.refusal(*command, env=env).lower()
                assert "too large" in message or "disk" in message
        else:
            assert blocking(full.report("check", env=env)) == BROKEN
            assert "cache" in full.refusal("index", env=env)
        assert blocking(work.report("check", env=env)) == BROKEN
    assert os.listdir(env["TMPDIR"]) == []


def test_a_full_disk_spoils_no_key_and_no_bundle(work):
    work.gate("evidence", "keygen", "ci")
    work.gate(*SEAL[:4])
    with untouched(work):
        full = Capped(work.path, file_size=50)
        assert "cannot write new.key" in full.refusal("evidence", "keygen", "new")
        assert "cannot write old.json" in full.refusal("evidence", "sign", "old.json", *SEAL[4:6])


def cache_of(repo):
    expected = repo.report("check")
    (cache,) = (repo.path / ".git/gate/cache").glob("facts-*")
    return expected, cache


def test_a_cache_that_is_damaged_anywhere(work, env):
    expected, cache = cache_of(work)
    data, chance = cache.read_bytes(), random.Random(0)
    used = [place for place, byte in enumerate(data) if byte]
    with untouched(work):
        for attempt in range(3 * POINTS):
            damaged = bytearray(data[: chance.randrange(len(data))] if attempt % 5 == 4 else data)
            for place in chance.sample(used, 8):
                damaged[place : place + 1] = chance.randbytes(1)
            cache.write_bytes(damaged)
            done = work.gate("check", "--format", "json", env=env)
            assert (done.returncode, done.stderr) == (1, ""), done.stderr
            assert json.loads(done.stdout) == expected


@pytest.mark.measured
def test_a_read_only_cache_and_repository(work):
    expected, _ = cache_of(work)
    work.write({"c.py": "x = 1"})
    work.run("chmod", "-R", "a-w", ".")
    try:
        with untouched(work):
            reader = Capped(work.path)
            assert reader.report("check")["findings"] == expected["findings"]
            assert "cache" in reader.refusal("index")
            assert "cannot write old.json" in reader.refusal(*SEAL[:4])
    finally:
        work.run("chmod", "-R", "u+w", ".")


def test_the_cache_of_a_newer_version(work):
    expected, cache = cache_of(work)
    later = cache.with_name("facts-999.sqlite3")
    later.write_bytes(b"a later layout")
    cache.unlink()
    with closing(sqlite3.connect(cache)) as other:
        other.executescript("CREATE TABLE facts (id, more); CREATE TABLE words (id);")
    assert work.report("check") == expected
    assert work.gate("index").returncode == 0
    assert later.read_bytes() == b"a later layout"


def test_eight_gates_at_once(work, env):
    with_enough_for_workers(work)
    work.gate("evidence", "keygen", "ci")
    commands = [SEAL] * 3 + [("check", "--format", "json")] * 3 + [("index",), ("index", "--force")]
    before = belongings(work)
    with ThreadPoolExecutor(8) as pool:
        runs = list(pool.map(lambda command: work.gate(*command, env=env), commands))
    assert [(done.returncode, done.stderr) for done in runs] == [(1, "")] * 6 + [(0, "")] * 2
    assert len({done.stdout for done in runs[:6]}) == 2
    assert [blocking(json.loads(done.stdout)) for done in runs[:6]] == [BROKEN] * 6
    assert verified(work, "old.json", "--key", "ci.pub", "--any-verdict")["passed"]
    changed = {path.name for path, _ in belongings(work).items() ^ before.items()}
    assert (changed, os.listdir(env["TMPDIR"])) == ({"old.json"}, [])


def writing_to(repo, command, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    done = subprocess.run(command, cwd=repo.path, env=ENVIRONMENT, text=True, **streams)
    return done.returncode, done.stderr


@pytest.mark.parametrize("command", ["check", "export", "--help"])
def test_a_closed_pipe_is_no_verdict(work, command):
    start, end = os.pipe()
    os.close(start)
    with open(end) as pipe:
        assert writing_to(work, [GATE, command], stdout=pipe) == (2, "")
        assert writing_to(work, [GATE, "--wrong"], stdout=pipe, stderr=pipe)[0] == 2


@pytest.mark.measured
def test_a_pipe_that_closes_halfway(repo):
    repo.commit({"a.py": "".join(f"name_{n} = 1\n" for n in range(3000))})
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([GATE, "export"], cwd=repo.path, env=ENVIRONMENT, **pipes) as gate:
        gate.stdout.readline()
        gate.stdout.close()
        assert (gate.wait(), gate.stderr.read()) == (2, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
@pytest.mark.measured
def test_output_to_a_full_disk(work):
    with open("/dev/full", "w") as full:
        message = "gate: error: No space left on device\n"
        assert writing_to(work, [GATE, "check"], stdout=full) == (2, message)
        assert writing_to(work, [GATE, "check"], stdout=full, stderr=full)[0] == 2


@pytest.mark.parametrize("closed", ["<&-", ">&-", "2>&-"])
@pytest.mark.measured
def test_a_closed_stream_leaves_the_verdict(work, closed):
    assert writing_to(work, ["sh", "-c", f'exec "$0" check {closed}', GATE]) == (1, "")
