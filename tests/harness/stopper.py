"""Runs one gate command again and again, each time sending it a signal at a given step.

A step is the return of a call that acts on the outside: a file, the cache, a process. Each run is
a fork of this process, which has imported what gate needs, so it costs little. A line of input is
`[step, signal, whether to stop a worker instead]`, and the answer is an `Ending`.
"""

import contextlib
import importlib
import json
import os
import select
import signal
import sys
import tempfile

from gate.cli.main import main
from gate.graph.index.parsing import Job, extract

ACTS = """open write flush fsync mkdir rmdir remove unlink replace chmod utime fork fork_exec flock
connect execute executemany"""


def run(step, number, in_worker, notes):
    acts, own, steps = frozenset(ACTS.split()), os.getpid(), 0

    def watch(frame, event, function):
        nonlocal steps
        if os.getpid() != own:
            if in_worker and frame.f_code.co_name == "extract":
                os.kill(os.getpid(), number)
        elif event == "c_return" and function.__name__ in acts:
            steps += 1
            if steps == step:
                os.kill(own, number)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores these
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    sys.setprofile(watch if number else None)
    try:
        main()
    except SystemExit:
        sys.setprofile(None)
        os.write(notes.fileno(), json.dumps([steps, list(sys.modules)]).encode())
        raise


def drained(pipes):
    """All that is written. The end comes only once every worker and git has gone too."""
    texts, unfinished = dict.fromkeys(pipes, b""), set(pipes)
    while unfinished:
        ready = select.select(unfinished, [], [], 120)[0]
        assert ready, "gate, or a process of its own, hangs"
        for pipe in ready:
            texts[pipe] += (data := os.read(pipe, 65536))
            if not data:
                unfinished.remove(pipe)
                os.close(pipe)
    return [text.decode() for text in texts.values()]


def serve():
    extract(Job("python", b"x = 1"))  # or each run would compile the query
    for line in sys.stdin:
        notes = tempfile.TemporaryFile()  # noqa: SIM115
        pipes = [os.pipe(), os.pipe()]
        if not (child := os.fork()):
            for target, (_, end) in enumerate(pipes, 1):
                os.dup2(end, target)
            run(*json.loads(line), notes)
        for _, end in pipes:
            os.close(end)
        texts = drained([start for start, _ in pipes])
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        notes.seek(0)
        steps, modules = json.loads(notes.read() or "[0, []]")
        for name in modules:
            with contextlib.suppress(ImportError):
                importlib.import_module(name)
        print(json.dumps([status, *texts, steps]), flush=True)


if __name__ == "__main__":
    serve()
