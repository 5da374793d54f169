"""What Java's formatters may change."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from gate.support.text import word_set
from gate.syntax.plain_tokens import PlainTokenizer
from gate.syntax.tokens import Item

CONTAINERS = word_set(
    """
    program block constructor_body class_body interface_body enum_body enum_body_declarations
    annotation_type_body switch_block_statement_group
    """
)


class JavaTokenizer(PlainTokenizer):
    """Gives the tokens of Java that no formatter changes."""

    CONTAINERS = CONTAINERS
    STRINGS = re.compile("^(string|character)_literal$")
    LINKAGE = word_set("package_declaration import_declaration")
    DIRECTIVE = re.compile(
        r"NOSONAR|NOPMD|CHECKSTYLE|noinspection|@formatter:|spotless:|NON-NLS|nosemgrep|^//DEPS"
        r"|\\u+000[adAD]|\\u+002[aAfF]"  # an escape can end a comment
    )
    FUNCTION_LITERALS = word_set("lambda_expression class_body")
    ARGUMENTS = word_set("argument_list annotation_argument_list")

    def rewrite(self, node: Node, parent: str) -> Sequence[Item] | None:
        text = self.text(node) if node.type == "string_literal" else ""
        if text.startswith('"""'):
            # The compiler strips the indentation that all the lines of a text block share.
            lines = text.split("\n")[1:]
            margin = min(
                (len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0
            )
            return ["'" + "\n".join(line[margin:].rstrip() for line in lines)]
        return super().rewrite(node, parent)
