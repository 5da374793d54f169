"""Named scripts: those of package.json and composer.json, make and just targets, tox and nox."""

import ast
import re
import shlex
from collections.abc import Callable, Iterator
from typing import NamedTuple

from gate.audit.guards.formats.documents import Documents
from gate.audit.guards.runs.step import Mask, Step, members, strings, table, text, variables
from gate.support import paths

_ASSIGNMENT = re.compile(r"(?:export +|override +)?([\w.]+)[ \t]*([:?+]*)=[ \t]*(.*)")
_TARGET = re.compile(r"([^\s:=#][^:=#]*)::?(?!=)([^;#]*);?([^#]*)")


class Scripts(NamedTuple):
    """What one file names, and which of those run when none is named."""

    steps: dict[str, list[Step]]
    defaults: list[str]


def _package(documents: Documents, path: str) -> Scripts:
    given = table(table(documents.data(path)).get("scripts"))
    runner = "npm run" if path.endswith("package.json") else "composer"
    steps: dict[str, list[Step]] = {}
    for name, script in given.items():
        lines = [
            re.sub(r"^@(?!php |composer )", "composer ", s).lstrip("@") for s in strings(script)
        ]
        before, after = (
            [f"{runner} {n}"] if n in given else [] for n in (f"pre{name}", f"post{name}")
        )
        steps[name] = [Step(path, line, errexit=False) for line in (*before, *lines, *after)]
    return Scripts(steps, [])


def _make(documents: Documents, path: str) -> Scripts:
    source = documents.text(path)
    for name in re.findall(r"(?m)^-?include +(\S+)$", source):
        source += "\n" + documents.text(paths.join(paths.parent(path), name))
    is_just = path.endswith("ustfile")
    known = {"MAKE": "make"}
    targets: list[str] = []
    recipes: dict[str, list[str]] = {}
    runner = "just" if is_just else "make"
    for line in source.replace("\\\n", " ").split("\n"):
        if line.startswith("\t") or (is_just and line.startswith(" ")):
            for target in targets:
                recipes[target].append(line.strip())
        elif found := _ASSIGNMENT.match(line):
            earlier = known.get(found[1], "") if "+" in found[2] else ""
            known[found[1]] = f"{earlier} {found[3].partition('#')[0]}".strip()
        elif found := _TARGET.match(line):
            targets = found[1].split()[: 1 if is_just else None]
            needs = [f"{runner} {need}" for need in found[2].replace("|", " ").split()]
            for target in targets:
                recipes.setdefault(target, []).extend([*needs, found[3].strip()])
    ignored = recipes.get(".IGNORE")
    steps: dict[str, list[Step]] = {}
    for name, lines in recipes.items():
        for line in filter(None, lines) if name[0] != "." else ():
            script = line.lstrip("@+- ")
            mask = None
            if "-" in line[: len(line) - len(script)]:
                mask = Mask("a leading `-` hides its failure", path, (line,))
            elif ignored is not None and (not any(ignored) or f"make {name}" in ignored):
                mask = Mask("`.IGNORE` hides its failure", path, (".IGNORE",))
            step = Step(path, _expanded(script, known), errexit=False, mask=mask, environment=known)
            pipefail = "pipefail" in known.get(".SHELLFLAGS", "") + known.get("SHELL", "")
            steps.setdefault(name, []).append(step._replace(pipefail=pipefail))
    first = [name for name in recipes if name[0] != "."][:1]
    return Scripts(steps, known.get(".DEFAULT_GOAL", "").split() or first)


def _expanded(script: str, known: dict[str, str]) -> str:
    for _ in range(4):
        script = re.sub(
            r"(?<!\$)\$[({](\w+)[)}]", lambda found: known.get(found[1], f"${found[1]}"), script
        )[:10_000]
    return script.replace("$$", "$")


def _tox(documents: Documents, path: str) -> Scripts:
    data = table(documents.data(path))
    if path.endswith(".toml"):
        core = table(table(data.get("tool")).get("tox")) if "pyproject" in path else data
        general, named = table(core.get("env_run_base")), table(core.get("env"))
    else:
        core, general = table(data.get("tox") or data.get("tox:tox")), table(data.get("testenv"))
        own = {name[8:]: data[name] for name in data if name.startswith("testenv:")}
        named = {name: each for names, each in own.items() for name in _factored(names)}
    steps = {}
    for name, each in {"py": {}, **named}.items() if general or named else ():
        steps[name] = list(_tox_steps(path, general | table(each)))
    listed = [each for key in ("envlist", "env_list") for each in strings(core.get(key))]
    return Scripts(steps, [name for each in listed for name in _factored(each)] or ["py"])


def _tox_steps(path: str, environment: dict[str, object]) -> Iterator[Step]:
    given = environment.get("commands")
    if isinstance(given, str):
        lines = given.replace("\\\n", " ").split("\n")
    else:
        lines = [" ".join(map(_tox_word, members(command))) for command in members(given)]
    settings = environment.get("setenv") or environment.get("set_env")
    known = variables(settings) | dict(re.findall(r"(?m)^(\w+) *= *(.*)", text(settings)))
    is_ignored = str(environment.get("ignore_outcome")).lower() == "true"
    for line in lines:
        script = re.sub(r"^[\w,!{}.-]+: ", "", line.strip())
        script = re.sub(r"\{posargs:?([^{}]*)\}", r"\1", script)
        script = re.sub(
            r"\{env_?python\}", "python", re.sub(r"\{tox_?(inidir|root)\}", ".", script)
        )
        mask = Mask("`ignore_outcome` hides its failure", path, ("ignore_outcome",))
        if script.startswith("-"):
            mask = Mask("a leading `-` hides its failure", path, (line,))
        masked = mask if is_ignored or script.startswith("-") else None
        script = re.sub(r"\{[^{}]*\}", "$VALUE", script.lstrip("- "))
        yield Step(path, script, mask=masked, environment=known)


def _tox_word(word: object) -> str:
    if isinstance(word, str):
        return word if word.startswith("{") else shlex.quote(word)
    return shlex.join(strings(table(word).get("default")))


def _factored(names: str) -> list[str]:
    """`py3{11,12}-a, b` is three names."""
    pending = re.findall(r"(?:\{[^{}]*\}|[^\s,])+", names)
    found: list[str] = []
    while pending and len(found) + len(pending) < 500:
        name = pending.pop(0)
        if group := re.search(r"\{([^{}]*)\}", name):
            pending += [name.replace(group[0], each.strip(), 1) for each in group[1].split(",")]
        else:
            found.append(name)
    return found


def _nox(documents: Documents, path: str) -> Scripts:
    steps: dict[str, list[Step]] = {}
    defaults, chosen = [], None
    tree = documents.data(path, "python")
    for node in tree.body if isinstance(tree, ast.Module) else ():
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]).endswith(".sessions"):
            chosen = [_nox_word(each) for each in getattr(node.value, "elts", ())]
        elif isinstance(node, ast.FunctionDef):
            marks = " ".join(map(ast.unparse, node.decorator_list))
            renamed = re.search(r"\bname='([^']+)'", marks)
            name = renamed[1] if renamed else node.name
            steps[name] = list(_nox_steps(path, node, None))
            defaults += [name] if "session" in marks and "default=False" not in marks else []
    return Scripts(steps, defaults if chosen is None else chosen)


def _nox_steps(path: str, node: ast.AST, mask: Mask | None) -> Iterator[Step]:
    if isinstance(node, ast.Call):
        called = ast.unparse(node.func)
        words = " ".join(map(_nox_word, node.args))
        codes = [ast.unparse(each.value) for each in node.keywords if each.arg == "success_codes"]
        if codes and re.search(r"\b1\b|range", codes[0]):
            mask = Mask("`success_codes` hides its failure", path, ("success_codes",))
        if called.endswith(".run"):
            yield Step(path, words, mask=mask)
        elif called.endswith(".notify"):
            yield Step(path, f"nox -s {words}", mask=mask)
        elif called.isidentifier() and "session" in ast.unparse(node):
            yield Step(path, f"nox -s {called}", mask=mask)
    is_caught = isinstance(node, ast.Try) and node.handlers and "raise" not in ast.unparse(node)
    caught = Mask("an `except` hides its failure", path, ("except",)) if is_caught else None
    for child in ast.iter_child_nodes(node):
        yield from _nox_steps(path, child, mask or caught)
        if isinstance(child, ast.Return | ast.Expr) and re.match(
            r"return$|\w+\.skip\(", ast.unparse(child)
        ):
            mask = mask or Mask("the session ends before it", path, (ast.unparse(child)[:12],))


def _nox_word(node: ast.expr) -> str:
    if isinstance(node, ast.Constant):
        return shlex.quote(str(node.value))
    return "" if "posargs" in ast.unparse(node) else "$VALUE"


class Runner(NamedTuple):
    """A program that runs named scripts, and the files that it looks for, in order."""

    files: tuple[str, ...]
    read: Callable[[Documents, str], Scripts]
    before_name: tuple[str, ...] = ()  # the words between the program and a script's name


RUNNERS = {
    "npm": Runner(("package.json",), _package, ("run",)),
    "composer": Runner(("composer.json",), _package),
    "make": Runner(("GNUmakefile", "makefile", "Makefile"), _make),
    "just": Runner(("justfile", "Justfile"), _make),
    "tox": Runner(("tox.ini", "setup.cfg", "pyproject.toml", "tox.toml"), _tox, ("-e",)),
    "nox": Runner(("noxfile.py",), _nox, ("-s",)),
}
