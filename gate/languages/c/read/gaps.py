"""Uses of macros that the grammars cannot read, and what is written over each.

The first group of a match is overwritten in place. None of this sees a comment or a string's text.
"""

import re
from typing import NamedTuple

_PARTS = {
    b"ARGS": rb"\((?>[^()]|\((?>[^()]|\((?>[^()]|\([^()]*+\))*+\))*+\))*+\)",
    b"MACRO": rb"\b(?:_*[A-Z][A-Z0-9]*+_[A-Z0-9_]*+|_*[A-Z][A-Z0-9]{2,}+|__[a-z_]++)\b",
    b"WORD": rb"\b(?!(?:if|else|for|while|switch|do|return|case|goto|sizeof|struct|union|enum|class"
    rb"|const|static|extern|typedef|void|int|char|long|short|unsigned|signed|float|double|bool|new"
    rb"|delete|throw|catch|using|namespace|template|typename|operator|inline|auto)\b)[A-Za-z_]\w*+",
    b"START": rb"(?:\A|(?<=[;{}:]))\s*+",
    b"OPENER": rb"(?:static|extern|inline|void|int|char|unsigned|signed|long|short|float|double"
    rb"|bool|struct|class|union|enum|typedef|template|namespace|using|auto|virtual|explicit|friend"
    rb"|constexpr|public|private|protected)\b",
}
BLOCK_HEAD = b"t f()"  # stands for a macro that begins a definition, as `TEST(a, b)` does
TESTS = re.compile(
    rb"(?:[A-Z]+_)*(?:TEST(?:_[A-Z]+)*|SCENARIO(?:_METHOD)?)|BOOST_[A-Z]+_TEST_CASE\w*|Test"
)


class Gap(NamedTuple):
    """A pattern of text that the grammar cannot read, and what replaces it."""

    pattern: re.Pattern[bytes]
    filler: bytes


def _gap(pattern: bytes, filler: bytes = b"") -> Gap:
    whole = re.sub(rb"<([A-Z]+)>", lambda part: _PARTS[part[1]], pattern)
    return Gap(re.compile(whole, re.MULTILINE), filler)


BLOCK = _gap(rb"^[ \t]*+(([A-Z][A-Z0-9_]{2,}+|Test)[ \t]*<ARGS>)\s*\{", BLOCK_HEAD)

# These may parse without an error, and as something that they are not.
ALWAYS = (
    _gap(rb"^[ \t]*+((?:DOCTEST_)?TEST_SUITE\s*<ARGS>)\s*\{", b"namespace"),
    _gap(rb"^(@(?:interface|implementation|protocol(?![^\n]*;))(?s:.*?)(?:@end|\Z)|@\w[^;\n]*;)"),
    _gap(rb"(?:class|struct|union)\s+((?:<MACRO>(?:<ARGS>)?\s+)+)(?!final)\w+\s*(?:final\s*)?[:{]"),
    _gap(rb"^[ \t]*+(\w*_(?:BEGIN|END)_(?:DECLS|NAMESPACE)\w*(?:<ARGS>)?|Q_OBJECT)(?!\s*;)"),
    _gap(rb"^[ \t]*+((?:(?!__ext)<MACRO>(?:<ARGS>)?\s++){1,4})<OPENER>"),
    # A specifier before a constructor that has initializers.
    _gap(
        rb"^[ \t]++(<MACRO>)[ \t]++(?:explicit\s++)?<WORD><ARGS>"
        rb"(?:\s*+noexcept)?\s*+:\s*+\w++[<({:]"
    ),
    _gap(rb"\bif\s+(<MACRO>)\s*\("),
    _gap(rb"\b([A-Z_]+_TRY\w*+|[A-Z_]+_CATCH\w*+\s*<ARGS>)\s*\{"),
    _gap(rb"^\w[^\n(]*+<ARGS>[ \t]++(<MACRO>)(?=\s*^\w)", b";"),  # it stands for a body
    _gap(rb"^[ \t]++([a-z]++_[a-z_]++)(?=<ARGS>[ \t]++<WORD><ARGS>;)", b"if"),
    _gap(rb"^(<MACRO>)(?=[ \t]++\w++[ \t*]++\(\w+\)\s*\()"),
)

# These are tried in turn beside each error, and kept where they mend it.
BESIDE_ERRORS = (
    _gap(rb"\b((?:__attribute__|__declspec|_Pragma|_Alignas|alignas|__asm__|__asm)\s*<ARGS>)"),
    _gap(rb"\b((?:__)?asm(?:__)?\s+(?:\w+\s*)+<ARGS>)"),
    # A type as an argument: `va_arg(list, char *)`.
    _gap(rb"(?<=[(,])\s*+((?:(?:struct|union|enum|const|unsigned|signed|long)\s+)+\w+[\s*]*+"
         rb"|\w++\s*\*[\s*]*+)(?=[,)])", b"0"),
    # An attribute after a declarator, before a declaration, or inside one.
    _gap(rb"(?:[)\]]|\b(?:const|override|noexcept))\s*+((?:<MACRO>(?:\s*<ARGS>)?\s*+)+)"
         rb"(?=[;{=,:)]|->|const|override)"),
    _gap(rb"[\w>*&][\s*&]++<WORD>\s++(<MACRO>(?:<ARGS>)?)\s*+(?=[;{=,)])"),
    _gap(rb"(?:<START>|(?<=[(,>])\s*+|\b(?:static|extern|inline|friend|typedef)\s++)"
         rb"((?:<MACRO>(?:<ARGS>)?\s++)+)(?=[\w:]++(?:<[^;(){}]*>)?[\s*&]++[\w~(]|~|\[\[)"),
    _gap(rb"[\w*&>(]\s*?(<MACRO>(?:<ARGS>)?)(?=\s++[\w*]|\*)"),
    # A loop or a section: `each(item, list) {`.
    _gap(rb"(?:[;{}):]|\belse)\s*+(<WORD>)(?=\s*<ARGS>\s*\{)", b"if"),
    _gap(rb"(?:[;{}):]|\belse)\s*+(<WORD>\s*<ARGS>)(?=\s*\{)", b"if(1)"),
    # A statement or a member with no semicolon.
    _gap(rb"(?<![\w>.])<WORD>\s*<ARGS>[ \t]*\n\s*?([ \t])(?=[\w}])", b";"),
    _gap(rb"(?:\)|else)\s++(<WORD><ARGS>)(?=\s*\})", b";"),
    _gap(rb"<START>((?:<MACRO>(?:\s*<ARGS>)?\s*+)+)(?=[\w}{~]|\Z)"),
    _gap(rb"^[ \t]*+(<MACRO>(?:\s*<ARGS>)?)[ \t]*$"),
    _gap(rb"^(<WORD><ARGS>)[ \t]*$"),
    # A type that a macro makes: `LIST(item) items;`.
    _gap(rb"(<WORD>\s*<ARGS>)(?=[ \t*]++\w++\s*[;=,\[)]|[\s*]++\w+<ARGS>\s*[;{])", b"t"),
    # Arguments that are no expressions.
    _gap(rb"<MACRO>\s*(?=(<ARGS>))", b"()"),
    _gap(rb"<START>(<MACRO>\s*<ARGS>\s*;)"),
    _gap(rb"<WORD>\s*(?=\((?:[^();]*,)?\s*(?:,|[-+*/<>=!&|]+\s*,|\{|<OPENER>))"
         rb"(?=(<ARGS>)\s*;)", b"()"),
    _gap(rb"<START><WORD>(?=(<ARGS>))(?=\((?>[^();]|<ARGS>)*+;)", b"();"),
    # Strings that macros stand for, side by side.
    _gap(rb'"\s++(<WORD>)(?=\s*["),;])'),
    _gap(rb"[(,=]\s*+((?:<MACRO>\s*+){2,})(?=[,);])", b"0"),
    # A qualifier in small letters: `atomic size_t count;`.
    _gap(rb"(<WORD>)(?=\s++\w++[\s*]++\w)"),
    _gap(rb"\w[\s*]++(<WORD>)(?=\s++\**\w++\s*[(;=,)\[])"),
    _gap(rb'"\s*+(<WORD>\s*<ARGS>)|(<WORD>\s*<ARGS>)(?=\s*")', b'""'),
    _gap(rb"\b(signals\s*:|Q_SIGNALS\s*:|(?:slots|Q_SLOTS)(?=\s*:)|emit(?=\s+\w))"),
    # Syntax that the grammars lack.
    _gap(rb"\bcase\s[^:;]*?(\.\.\.[^:;]*):|\[[^\];]*?(\.\.\.[^\];]*)\]"),
    _gap(rb"\)\s*(=\s*delete)\s*;"),
    _gap(rb"\bif\s+(!?\s*consteval)\b", b"(1)"),
    _gap(rb"\w(\.\.\.\[[^\]]*\])"),
    _gap(rb"(?:\)|\bconst|\bnoexcept)\s*((?:(?:pre|post)\s*<ARGS>\s*)+)[{;]"),
    _gap(rb"\bauto\s*&*\s*\[[\w\s,]*(\.\.\.)"),
    _gap(rb"[\])]\s*(static)\s*(?:\{|->)"),
    _gap(rb"\bgoto\s*(\*[^;]*);", b" l"),
    _gap(rb"[=,{(]\s*(&&)\w"),
    _gap(rb"\b((?:__)?typeof(?:__)?\s*<ARGS>|_Atomic\s*<ARGS>)", b"t"),
    _gap(rb"\w\s*(:)\s*(?=\})", b";"),
    _gap(rb"\b(?:unsigned|int|\w+_t)(\s+:\s*\d+)\s*;", b" _"),
    _gap(rb"=\s*(\{\s*\})\s*[,)]", b"0"),
    _gap(rb"^[ \t]*((?:extern\s+)?template\s+(?:class|struct)\b[^;{]*;)"),
    _gap(rb"^((?:export\s+)?(?:module|import)\b[^;{(]*;|export\b)"),
    _gap(rb"\bnew\s+[\w:<> ]+(\*[\s*]*)\["),
    _gap(rb"((?:\w+::)+)\s*\*"),
    _gap(rb"[?:]\s*(<ARGS>)", b"0"),
    _gap(rb"\benum\b[\w\s]*(:[\w\s:]+)\{"),
    _gap(rb"\b(decltype\s*<ARGS>|operator\s*\(\s*\)(?=\s*<))", b"t"),
    _gap(rb"\(\s*(\^)", b"*"),
    _gap(rb"\b(unsigned|signed|long|short)\s*\(", b"t"),
    _gap(rb"\b(offsetof\s*<ARGS>)", b"0"),
    _gap(rb"(->\*|\.\*)", b"+"),
    _gap(rb"\b(typename|template(?!\s*<))\s"),
)  # fmt: skip
