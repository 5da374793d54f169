"""Whether a script or a command runs gate, as against mentioning it."""

import re
import shlex
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tree_sitter import Node
from tree_sitter_language_pack import get_parser

from gate.support.text import from_bytes, to_bytes, word_set

Words = Sequence[str]

# Programs that run a command given among their arguments.
_LAUNCHERS = word_set(
    "exec command env time nice timeout cmd wsl docker podman uv uvx pipx poetry pdm hatch pipenv "
    "pixi rye conda mamba micromamba mise asdf direnv devbox nix python py"
)
_SHELLS = word_set("sh bash dash ash ksh zsh")
_HEEDS_FAILURE = r"(?:\A#!|\bset\b).* -[a-z]*e|errexit|\$\{?[?!]|\bwait\b|\btrap\b"


def commands(script: str) -> Iterator[Words]:
    """The words of each command that a shell script can reach."""
    return map(_words, _reached(script))


def deciding_commands(script: str, *, errexit: bool) -> Iterator[Words]:
    """Those whose failure is not plainly thrown away. `errexit` is for a script run by `sh -e`."""
    heeds = errexit or bool(re.search(_HEEDS_FAILURE, script))
    for node in _reached(script):
        if not _is_ignored(node, heeds, pipefail=bool(re.search("pipefail|PIPESTATUS", script))):
            yield _words(node)


def _reached(script: str) -> Iterator[Node]:
    for statement in get_parser("bash").parse(to_bytes(script)).root_node.children:
        pending = [statement]
        while pending:
            node = pending.pop()
            pending.extend(reversed(node.children))
            if node.type == "command":
                yield node
        words = _words(statement) if statement.type == "command" else []
        if words[:1] == ["exit"] or (words[:1] == ["exec"] and words[1:]):
            return


def _is_ignored(command: Node, heeds: bool, *, pipefail: bool) -> bool:
    """Whether it is followed by `|| true`, `&`, a pipe, or a statement that takes no notice."""
    node = command
    while node.parent and node.parent.type == "redirected_statement":
        node = node.parent
    joint, after = node.next_sibling, node.next_named_sibling
    while after and after.type == "comment":
        after = after.next_named_sibling
    words = _words(after) if after and after.type == "command" else []
    if joint and joint.type in ("|", "|&"):
        return not pipefail
    if joint and joint.type == "||":
        is_last = not (node.parent and node.parent.parent and node.parent.parent.type == "list")
        return is_last and (words[:1] in (["true"], [":"], ["echo"]) or words == ["exit", "0"])
    is_outermost = bool(node.parent and node.parent.type == "program")
    if joint and joint.type == "&":
        return is_outermost and after is None
    is_overtaken = is_outermost and after is not None and words != ["exit"]
    return is_overtaken and not heeds and _words(command)[:1] != ["exec"]


def gate_arguments(words: Words) -> Iterator[Words]:
    """What a command passes to gate, each time that it runs it."""
    program = program_name(words[0]) if words else ""
    if program == "gate":
        yield words[1:]
    elif program in _SHELLS:
        for option, script in pairwise(words):
            if re.fullmatch(r"-[a-z]*c", option):
                for command in commands(script):
                    yield from gate_arguments(command)
    elif program in _LAUNCHERS and words[:2] != ["command", "-v"]:
        for index, word in enumerate(words[1:], 1):
            if program_name(word) in {"gate", *_SHELLS}:
                yield from gate_arguments(words[index:])


def audits(words: Words) -> bool:
    """Whether a command has gate audit a change."""
    return any(
        list(arguments[:1]) in (["check"], ["ci"])
        or list(arguments[:2]) in (["hook", "check"], ["hook", "commit"], ["hook", "push"])
        for arguments in gate_arguments(words)
    )


def script_run_by(words: Words) -> str | None:
    """The file that a command runs or sources, if it names one."""
    while words and (words[0] in {".", "source", "exec", *_SHELLS} or words[0].startswith("-")):
        words = words[1:]
    return words[0] if words and "/" in words[0] else None


def is_shell(script: str) -> bool:
    """Git gives a script with no `#!` line to the shell."""
    if "\0" in script:  # a compiled program
        return False
    first = script.partition("\n")[0]
    return not first.startswith("#!") or any(program_name(w) in _SHELLS for w in first.split())


def program_name(word: str) -> str:
    """`gate` for `/bin/gate`, `gate.exe`, `$gate` and `${GATE:-gate}`. Python loses its version."""
    if re.fullmatch(r"(?i)\$\{?gate(:?-.*)?\}?", word):
        return "gate"
    name = re.split(r"[/\\]", word)[-1].lower().removesuffix(".exe")
    return re.sub(r"^python[\d.]+$", "python", name)


def _words(command: Node) -> list[str]:
    nodes = [*command.children_by_field_name("name"), *command.children_by_field_name("argument")]
    return [_unquoted(from_bytes(node.text or b"")) for node in nodes]


def _unquoted(word: str) -> str:
    try:
        return " ".join(shlex.split(word))
    except ValueError:
        return word
