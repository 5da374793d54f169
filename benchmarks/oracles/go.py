"""Go, as `go list` and go/types see it on this platform. Absent modules are done without."""

from pathlib import Path

from benchmarks.oracles import Truth, output, tracked

_GO = ("env", "GOPROXY=off", "GOTOOLCHAIN=local", "GOFLAGS=-buildvcs=false", "CGO_ENABLED=0", "go")
_FIELDS = "Dir,ImportPath,GoFiles,TestGoFiles,XTestGoFiles"


def truth(checkout: Path) -> Truth:
    here = Path(__file__).parent
    version = output(*_GO, "env", "GOVERSION", cwd=here).strip()
    found = Truth(f"go list and go/types, {version}", set(), set(), set())
    packages = "".join(
        output(*_GO, "list", "-e", "-find", f"-json={_FIELDS}", "./...", cwd=(checkout / m).parent)
        for m in tracked(checkout, "go.mod")
    )
    rows = output(*_GO, "run", "go_oracle.go", checkout, cwd=here, given=packages)
    found.read_rows(rows.splitlines())
    return found
