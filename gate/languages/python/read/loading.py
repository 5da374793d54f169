"""How much of a Python file must be read to know what loading it imports."""

from tree_sitter import Node

from gate.syntax.trees import Parsed

_WORD = b"import"  # in every statement and call that the reader takes for an import
_STATEMENTS = frozenset({"import_statement", "import_from_statement", "future_import_statement"})
_CALLS = (b"import_module", b"__import__")


def loading_end(parsed: Parsed) -> int:
    """The end of the last top-level statement that may import something outside a function."""
    source, root = parsed.source, parsed.root
    if root.has_error:
        return len(source)
    end, position = 0, source.find(_WORD)
    while position >= 0:
        onward = position + len(_WORD)
        word = root.descendant_for_byte_range(position, onward)
        if word and (word.type == "import" or (word.type == "identifier" and word.text in _CALLS)):
            holders = _holders(root, word)
            if holders[-1].type in _STATEMENTS:
                end, onward = holders[0].end_byte, holders[-1].end_byte
            elif holders[-1] == word:
                return len(source)  # what a call means depends on every binding of its name
            else:
                onward = holders[-1].end_byte
        position = source.find(_WORD, onward)
    return end


def _holders(root: Node, word: Node) -> list[Node]:
    """From the top-level statement down to an import, a function's body, or the word itself."""
    holders, node = [], root
    while node != word and node.type not in _STATEMENTS:
        outer, node = node, node.child_with_descendant(word) or word
        holders.append(node)
        if outer.type == "function_definition" and node.type == "block":
            break
    return holders
