"""How the members of types are found, and calls judged."""

from typing import TYPE_CHECKING, ClassVar

from gate.graph.calls import Calls
from gate.graph.members import Members
from gate.graph.signatures import Parameters
from gate.graph.values import Definition
from gate.languages.java import ANNOTATION_BASE, ENUM_BASE
from gate.support.text import word_set

if TYPE_CHECKING:
    from gate.languages.java.resolve.lookup import JavaLookup

_THROWABLE = word_set(
    """
    addSuppressed fillInStackTrace getCause getLocalizedMessage getMessage getStackTrace
    getSuppressed initCause printStackTrace setStackTrace
    """
)


class JavaTypeMembers(Members):
    """Finds the members of Java types."""

    lookup: "JavaLookup"

    KNOWN_BASES: ClassVar[dict[str, frozenset[str]]] = {
        ENUM_BASE: word_set(
            "compareTo describeConstable getDeclaringClass name ordinal valueOf values"
        ),
        ANNOTATION_BASE: word_set("annotationType"),
        **dict.fromkeys(("Object", "Serializable", "Cloneable", "RandomAccess"), frozenset()),
        **dict.fromkeys(("Closeable", "AutoCloseable"), word_set("close")),
        **dict.fromkeys(
            word_set("Throwable Error Exception RuntimeException IOException"), _THROWABLE
        ),
        **dict.fromkeys(("IllegalArgumentException", "IllegalStateException"), _THROWABLE),
        "Comparable": word_set("compareTo"),
        "Flushable": word_set("flush"),
        "Runnable": word_set("run"),
        "Callable": word_set("call"),
        "Iterable": word_set("forEach iterator spliterator"),
        "Iterator": word_set("forEachRemaining hasNext next remove"),
    }


class JavaCalls(Calls):
    """Judges calls by the rules of Java."""

    lookup: "JavaLookup"

    def implicit_constructors(self, cls: Definition, has_own: bool) -> list[Parameters] | None:
        is_interface = any(symbol.kind == "interface" for symbol in self.lookup.symbols(cls))
        return None if is_interface else super().implicit_constructors(cls, has_own)
