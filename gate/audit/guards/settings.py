"""The guards that a config or a command line sets, and how one layer of them overrides another."""

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gate.audit.guards.formats.items import INHERITED, Computed, Item
from gate.audit.guards.tool import LISTS, SWITCHES, Setting, Tool

OPERAND = "OPERAND"  # the key of a command's words that are not flags
_TRUE, _FALSE = ("true", "1", "yes", "on", "enable", ""), ("false", "0", "no", "off", "disable")
_PLAIN_FLAGS = r"-[vqsx]+|--(verbose|quiet|silent|color|no-[\w-]+|ci|run|check|fix|coverage)|--"


class Slot(NamedTuple):
    """A setting's name, and the files or the profile for which it is set."""

    name: str
    scope: str = ""


class Origin(NamedTuple):
    """Where something is set. Patterns are relative to `folder`."""

    path: str
    folder: str
    is_flag: bool = False


class Value(NamedTuple):
    """One value of a setting. A list has one for each member."""

    setting: Setting
    text: str
    key: str  # as it is written
    origin: Origin
    is_known: bool = True
    implied_by: str = ""


class Settings:
    """What is in force for one tool, in one place."""

    def __init__(self, tool: Tool) -> None:
        self.tool = tool
        self.slots: dict[Slot, list[Value]] = {}
        self.files: list[str] = []  # the nearest last
        self.unseen: set[str] = set()  # presets and variables, which may set anything

    def overlaid(self, other: "Settings") -> "Settings":
        both = Settings(self.tool)
        both.slots = dict(self.slots)
        both.files, both.unseen = self.files + other.files, self.unseen | other.unseen
        for slot, values in other.slots.items():
            adds = all(v.setting.kind in LISTS and not _replaces(v.setting) for v in values)
            both.slots[slot] = [*(self.slots.get(slot, ()) if adds and values else ()), *values]
        return both

    def completed(self) -> dict[Slot, list[Value]]:
        """With what switches such as `strict` imply."""
        slots = dict(self.slots)
        for switch, names in self.tool.implies.items():
            for slot, values in self.slots.items():
                if slot.name == switch and values and truth(values[-1].text):
                    for name in names.split():
                        setting, _ = next(self._rows(name))
                        text = "true" if setting.kind == "on" else "false"
                        implied = values[-1]._replace(setting=setting, text=text, implied_by=switch)
                        slots.setdefault(Slot(name, slot.scope), [implied])
        return slots

    def read(self, items: Iterable[Item], origin: Origin) -> None:
        for item in items:
            if self.tool.arguments and re.fullmatch(self.tool.arguments, item.key):
                self.read_flags([w for v in item.values for w in words_of(str(v))], origin)
                continue
            if self.tool.delegates and re.fullmatch(self.tool.delegates, item.key):
                self.unseen |= {f"{item.key} {value}" for value in item.values}
            if item.key.rpartition(" ")[2] == INHERITED or not self._has_row(item.key):
                computed = (v for v in item.values if isinstance(v, Computed))
                self.unseen |= {v.text for v in computed if self._may_hold_guards(item.key)}
            for setting, found in self._rows(item.key):
                self._set(setting, found, item, origin)

    def _may_hold_guards(self, key: str) -> bool:
        last = key.rpartition(" ")[2]
        return last == INHERITED or any(f"{last} " in each.keys for each in self.tool.settings)

    def read_flags(self, words: Sequence[str], origin: Origin) -> None:
        pending, may_be_value = list(words), False
        plain = "|".join(filter(None, (_PLAIN_FLAGS, self.tool.plain_flags)))
        while pending:
            word = pending.pop(0)
            if word.startswith("$"):
                self.unseen |= set() if may_be_value else {word}
                may_be_value = False
            elif self.tool.idle and not origin.is_flag and re.fullmatch(self.tool.idle, word):
                self.read([Item(f"idle {word}", (True,))], origin)
            elif word in self.tool.override_flags.split() and pending:
                key, _, value = pending.pop(0).partition("=")
                self.read([Item(key, (value,))], origin)
            elif not word.startswith("-") and not self._has_row(word.partition("=")[0], "/"):
                if not may_be_value:
                    self.read([Item(OPERAND, (word,))], origin)
                may_be_value = False
            elif item := self._flag(word, pending):
                self.read([item], origin)
                may_be_value = False
            else:
                may_be_value = "=" not in word and not re.fullmatch(plain, word)

    def _flag(self, word: str, rest: list[str]) -> Item | None:
        """A flag that sets a guard. Its value is taken from `rest` if it stands apart."""
        flag, equals, value = word.partition("=")
        spellings = [(word, ""), (flag, value)] if equals else [(flag, "")]
        if self.tool.flags_are_keys and flag.startswith("--"):
            spellings.append((flag[2:].replace(".", " "), value))
            spellings += [(flag[5:], "false")] if flag.startswith("--no-") else []
        if len(word) > 2 and word[1] != "-" and not word[2].isupper():
            spellings.append((word[:2], word[2:]))
        for key, text in spellings:
            setting, _ = next(self._rows(key), (None, None))
            if setting is None or (key == word[:2] != word and setting.kind in SWITCHES):
                continue
            if setting.kind in SWITCHES:
                is_spelled = not text and rest and rest[0] in ("true", "false")
                return Item(key, (rest.pop(0) if is_spelled else text or "true",))
            if key == word and equals:
                continue
            return Item(key, (text if text or equals or not rest else rest.pop(0),))
        return None

    def _has_row(self, key: str, start: str = "") -> bool:
        return key.startswith(start) and any(self._rows(key))

    def _rows(self, key: str) -> Iterator[tuple[Setting, re.Match[str]]]:
        """The first row of each kind that the key matches."""
        kinds = set()
        for setting in self.tool.settings:
            if setting.kind not in kinds and (found := setting.pattern.fullmatch(key)):
                kinds.add(setting.kind)
                yield setting, found

    def _set(self, setting: Setting, found: re.Match[str], item: Item, origin: Origin) -> None:
        groups = {key: text or "" for key, text in found.groupdict().items()}
        last = item.key.rpartition(" ")[2]
        name = setting.name.format(**groups) if setting.name else groups.get("item") or last
        if "_" in setting.keys or (self.tool.flags_are_keys and name == last):
            name = name if name.startswith("-") else name.replace("-", "_")
        scopes = re.split(r",(?![^{]*\})_?", groups.get("scope") or item.scope)
        for slot in (Slot(name, scope) for scope in scopes):
            if setting.kind in LISTS and not item.values:
                self.slots.setdefault(slot, [])
            for given in item.values[:1] if setting.kind == "level" else item.values:
                text = given.text if isinstance(given, Computed) else str(given)
                is_known = not isinstance(given, Computed) and not re.match(r"\$[({\w]", text)
                value = Value(setting, text, item.key, origin, is_known)
                for where, each in _members(slot, value):
                    current = self.tool.renamed.get(each.text, each.text)
                    self.slots.setdefault(where, []).append(each._replace(text=current))


def _replaces(setting: Setting) -> bool:
    return setting.replaces or setting.kind == "includes"


def _members(slot: Slot, value: Value) -> Iterator[tuple[Slot, Value]]:
    setting, text = value.setting, value.text.strip()
    if setting.pairs:  # `a.py:E1,E2 b.py:E3`
        parts = re.split(r"([^\s,:]+)\s*:", text)
        for scope, codes in zip(parts[1::2], parts[2::2], strict=True):
            for code in re.findall(r"\w+", codes):
                yield Slot(slot.name, scope), value._replace(text=code)
    elif setting.sets:  # `-D warnings`
        yield Slot(text.replace("-", "_"), slot.scope), value._replace(text=setting.sets)
    elif setting.kind in LISTS:
        if setting.kind == "filter":
            separator = r" and |&&?"
        elif setting.syntax == "regex" or setting.whole:
            separator = r"(?!)" if text.startswith("(?x)") else r"\n"
        else:
            separator = r"[\s;]+|,(?![^{]*\})"
        for member in filter(None, map(str.strip, re.split(separator, text))):
            if setting.only and not re.fullmatch(setting.only, member):
                continue
            is_known = not member.startswith("$") and (value.is_known or text.startswith("$"))
            yield slot, value._replace(text=member, is_known=is_known)
    elif setting.inverted:
        yield slot, value._replace(text="false" if truth(text) else "true")
    elif text or setting.kind in SWITCHES:
        yield slot, value._replace(text=text)


def truth(text: str) -> bool | None:
    return True if text.lower() in _TRUE else False if text.lower() in _FALSE else None


def words_of(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError:
        return text.split()
