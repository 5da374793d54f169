"""Terraform's references. A folder is a module, whose files share one set of addresses."""

from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from gate.explore.resources.values import Resources, Tie
from gate.graph.graph import Graph
from gate.model import symbol_id
from gate.support import paths
from gate.support.text import from_bytes, word_set
from gate.syntax import trees

_PREFIXES = {"variable": ("var",), "resource": ()}  # any other block's address begins with its type
_DECLARING = word_set("resource data ephemeral variable output module provider check")
_ADDRESS_PARTS = {"data": 3, "ephemeral": 3}
_MUST_EXIST = word_set("var local module data ephemeral")
_NOT_INPUTS = word_set("source version count for_each providers depends_on")


class _Block(NamedTuple):
    """One declaration in a `.tf` file."""

    id: str
    kind: str
    path: str
    node: Node


class _Module(NamedTuple):
    """The blocks of one folder, by address."""

    addresses: dict[str, str]  # each one's id
    blocks: list[_Block]
    children: dict[str, str]  # the folder of each module that it calls from the repository


def read(graph: Graph, found: Resources) -> None:
    modules: dict[str, _Module] = {}
    # An override file amends what another declares.
    files = sorted(graph.keys, key=lambda path: path.endswith("override.tf"))
    for path in (path for path in files if path.endswith(".tf")):
        module = modules.setdefault(paths.parent(path), _Module({}, [], {}))
        _declare(found, module, path, _body(graph, found, path))
    for module in modules.values():
        for block in module.blocks:
            found.ties.update(_uses(found, modules, module, block))
            if block.kind == "module":
                child = modules.get(module.children.get(block.id, "/"))
                _set_variables(found, child, block.id, block.path, _inner(block.node))
    for path in (path for path in files if path.endswith(".tfvars")):
        home = next((modules[f] for f in paths.ancestors(path) if f in modules), None)
        source = found.add(path, "tfvars", path, 1)
        _set_variables(found, home, source, path, _body(graph, found, path))


def _body(graph: Graph, found: Resources, path: str) -> Node | None:
    root = trees.parse(graph.language(path), graph.text(path)).root
    if root.has_error:
        found.unread.add(path)
    return _inner(root)


def _declare(found: Resources, module: _Module, path: str, body: Node | None) -> None:
    def declare(address: str, kind: str, node: Node, symbol: str = "") -> str:
        id = module.addresses.setdefault(address, symbol_id(path, symbol or address))
        module.blocks.append(_Block(found.add(id, kind, path, _line(node)), kind, path, node))
        return id

    for block in _parts(body, "block"):
        kind, *labels = (_text(n).strip('"') for n in _parts(block, "identifier", "string_lit"))
        address = ".".join((*_PREFIXES.get(kind, (kind,)), *labels))
        settings = _attributes(_inner(block))
        if kind == "locals":
            for name, attribute in settings.items():
                declare(f"local.{name}", "local", attribute)
        elif kind == "provider" and labels and "alias" in settings:
            declare(f"{labels[0]}.{_literal(settings['alias'])}", kind, block, address)
        elif kind in _DECLARING and labels:
            id = declare(address, kind, block)
            source = _literal(settings.get("source")).replace("\\\\", "/")
            if kind == "module" and source.startswith(("./", "../")):
                module.children[id] = paths.join(paths.parent(path), source)
            # A check's own data source is seen by that check alone.
            for own in _parts(_inner(block), "block") if kind == "check" else ():
                words = (_text(n).strip('"') for n in _parts(own, "identifier", "string_lit"))
                module.addresses.setdefault(".".join(words), id)
        elif kind == "import":
            module.blocks.append(_Block(found.add(path, "file", path, 1), kind, path, block))


def _uses(
    found: Resources, modules: dict[str, _Module], module: _Module, block: _Block
) -> Iterator[Tie]:
    for names, line in _traversals(block.node):
        size = _ADDRESS_PARTS.get(names[0], 2)
        address = ".".join(names[:size])
        target = module.addresses.get(address)
        if target is None and names[0] in _MUST_EXIST and len(names) >= size:
            target = _undeclared(found, paths.parent(block.path), address)
        if target and target != block.id:
            yield Tie(block.id, target, "uses", block.path, line)
            folder = module.children.get(target, "/")
            if folder in modules and names[2:]:
                output = f"output.{names[2]}"
                inner = modules[folder].addresses.get(output) or _undeclared(found, folder, output)
                yield Tie(block.id, inner, "uses", block.path, line)


def _set_variables(
    found: Resources, module: _Module | None, source: str, path: str, body: Node | None
) -> None:
    for name, attribute in _attributes(body).items() if module and module.blocks else ():
        assert module is not None
        if name not in _NOT_INPUTS:
            folder, address = paths.parent(module.blocks[0].path), f"var.{name}"
            target = module.addresses.get(address) or _undeclared(found, folder, address)
            found.ties.add(Tie(source, target, "sets", path, _line(attribute)))


def _undeclared(found: Resources, folder: str, address: str) -> str:
    kind = address.partition(".")[0].replace("var", "variable")
    return found.add(symbol_id(folder or ".", address), kind, folder or ".", None)


def _traversals(top: Node) -> Iterator[tuple[list[str], int]]:
    """Each name with the attributes taken from it, but for the variables of loops."""
    pending = [(top, frozenset[str]())]
    while pending:
        node, bound = pending.pop()
        if node.type == "variable_expr" and _text(node) not in bound:
            yield [_text(node), *_taken(node)], _line(node)
        children = node.named_children
        header = next(iter(_parts(node, "for_intro", "template_for_start")), None)
        names = {_text(name) for name in _parts(header, "identifier")}
        if node.type == "block" and _text(children[0]) == "dynamic" and children[1:]:
            iterator = _attributes(_inner(node)).get("iterator")
            names = {_literal(iterator) or _text(children[1]).strip('"')}
        if node.type == "attribute" and _text(children[0]) == "ignore_changes":
            continue  # it names the block's own attributes
        pending += ((child, bound if child == header else bound | names) for child in children)


def _taken(node: Node) -> Iterator[str]:
    """The attributes that follow a name, through any indexes and splats."""
    step = node.next_named_sibling
    while step and step.type in ("get_attr", "index", "splat"):
        inner = step.named_children[0].named_children if step.type == "splat" else [step]
        yield from (_text(each).lstrip(". \t\n") for each in inner if each.type == "get_attr")
        # In `a.b + c.d` the steps of both operands are siblings, with the operator between.
        following = step.next_sibling
        step = following if following and following.is_named else None


def _parts(node: Node | None, *types: str) -> list[Node]:
    return [child for child in node.named_children if child.type in types] if node else []


def _inner(node: Node) -> Node | None:
    return next(iter(_parts(node, "body")), None)


def _attributes(body: Node | None) -> dict[str, Node]:
    return {_text(each.named_children[0]): each for each in _parts(body, "attribute")}


def _literal(attribute: Node | None) -> str:
    return _text(attribute.named_children[-1]).strip('"') if attribute else ""


def _text(node: Node) -> str:
    return from_bytes(node.text or b"")


def _line(node: Node) -> int:
    return node.start_point[0] + 1
