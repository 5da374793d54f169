"""Follow-on edits at references to declared symbols that were renamed, reshaped or removed.

Both versions of the referring code are tokenized with those references masked. What is left must
be equal, so one needed edit excuses nothing else in its statement.
"""

import re

from gate.audit.diff.edit import Edit
from gate.audit.diff.version import Version
from gate.audit.scope.causes import Causes
from gate.audit.scope.masks import Masked
from gate.audit.scope.patterns import fits
from gate.audit.scope.work import Work
from gate.syntax.tokens import ACCESSORS, CLOSE, OPEN

_WORD = re.compile(r"\w+")
_NAME_IN_A_STRING = re.compile(r"'[\w.]+([\[|,\] ]*[\[|,\]][\w.\[\]|, ]*)?")


class References:
    """Judges whether an edit does nothing but adapt such references."""

    def __init__(self, work: Work) -> None:
        self._diff = work.diff
        self._causes = Causes(work)

    def reason(self, edit: Edit) -> str | None:
        if not (edit.old and edit.new and self._causes):
            return None
        before, after = self._diff.before[edit.old.path], self._diff.after[edit.path]
        old = Masked(self._causes, before, edit.old.name, is_head=False)
        new = Masked(self._causes, after, edit.name, is_head=True)
        followed = old.followed | new.followed
        pattern = self._respelled(before, old.tokens, False, followed)
        bodies = {
            token: [self._respelled(before, body, False, followed) for body in found]
            for token, found in old.wildcards.items()
        }
        if fits(pattern, self._respelled(after, new.tokens, True, followed), bodies) and followed:
            return f"it only follows the change to `{min(followed)}`"
        return None

    def _respelled_word(self, found: re.Match[str]) -> str:
        """In a string, only a type's name, or one after its module's or class's, is a reference."""
        word, before = found[0], found.string[1 : found.start()].split(".")[:-1]
        is_qualified = len(before) > 1 or not self._causes.qualifiers.isdisjoint(before)
        is_reference = is_qualified or word in self._causes.renamed_types
        return self._causes.new_spelling.get(word, word) if is_reference else word

    def _respelled(
        self, version: Version, tokens: list[str], is_head: bool, followed: set[str]
    ) -> list[str]:
        """Tokens under the new names, where a name stands that the graph cannot resolve.

        That is an attribute of an unknown receiver, a key, a quoted annotation or a specifier.
        """
        causes, spelling = self._causes, self._causes.new_spelling
        sites = version.language.sites()
        before_a_key = tuple(OPEN + kind for kind in sites.KEY_FIRST)
        found: list[str] = []
        enclosing = [""]
        for token in tokens:
            previous, new = found[-1] if found else "", spelling.get(token, token)
            is_member = token in causes.renamed_members
            if token.startswith(OPEN):
                enclosing.append(token.removeprefix(OPEN))
            elif token == CLOSE and len(enclosing) > 1:
                enclosing.pop()
            if is_member and (shorthand := sites.shorthand(enclosing[-1], new, token)):
                found += shorthand  # the key follows the member; the variable may keep its name
            elif previous in ACCESSORS or (is_member and previous.startswith(before_a_key)):
                found.append(new)
            elif token.startswith(("'./", "'../")):
                module = version.graph.names.modules.locate(version.path, token[1:])
                found.append(causes.identity(module, is_head) or token)
            elif spelling and _NAME_IN_A_STRING.fullmatch(token):
                found.append(_WORD.sub(self._respelled_word, token))
            else:
                found.append(token)
            if found[-1] != token:
                followed.add(token.removeprefix("'"))
            sites.shorten(found, causes.renamed_members)
        return found
