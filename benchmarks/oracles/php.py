"""PHP, as PHP-Parser's name resolver reads it. The parser must be on PHP's include path."""

from pathlib import Path

from benchmarks.oracles import Truth, output, tracked


def truth(checkout: Path) -> Truth:
    version = output("php", "-r", "echo PHP_VERSION;", cwd=checkout)
    found = Truth(f"PHP-Parser on PHP {version}", set(), set())
    program, given = Path(__file__).with_name("php_oracle.php"), tracked(checkout, ".php")
    rows = output("php", "-d", "memory_limit=-1", program, cwd=checkout, given="\n".join(given))
    found.read_rows(rows.splitlines())
    return found
