"""Formats that hold only data: TOML, JSON, YAML, INI, XML and their kin."""

import json
import re
from typing import TYPE_CHECKING, Any

from gate.audit.guards.formats.items import Unreadable
from gate.support.limits import load_toml

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_JSON_COMMENT = re.compile(r'("(?>[^"\\\n]|\\.)*+")|//[^\n]*|/\*.*?\*/', re.DOTALL)
_JSON_LAST_COMMA = re.compile(r'("(?>[^"\\\n]|\\.)*+")|,(?=\s*+[\]}])')


def from_toml(text: str) -> object:
    try:
        return load_toml(text)
    except ValueError as error:
        line = re.search(r"at line (\d+)", str(error))
        raise Unreadable("it is not valid TOML", int(line[1]) if line else None) from error


def from_json(text: str) -> object:
    """With the comments and last commas that tools allow."""
    text = _JSON_COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    try:
        return json.loads(_JSON_LAST_COMMA.sub(r"\1", text).strip(" ") or "{}")
    except ValueError as error:
        if not text.strip():
            return {}
        raise Unreadable("it is not valid JSON", getattr(error, "lineno", None)) from error


def from_yaml(text: str) -> object:
    """Every scalar stays text, so that `on` and `off` are words, as these tools read them."""
    import yaml

    class Loader(yaml.SafeLoader):
        """Reads merge keys, and takes a tagged value, such as GitLab's `!reference`, as absent."""

        yaml_implicit_resolvers = {"<": yaml.SafeLoader.yaml_implicit_resolvers["<"]}  # noqa: RUF012

    Loader.add_multi_constructor("!", lambda *_: None)
    try:
        documents = [each for each in yaml.load_all(text, Loader) if each]
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        raise Unreadable("it is not valid YAML", mark.line + 1 if mark else None) from error
    return documents[-1] if documents else {}


def from_json_or_yaml(text: str) -> object:
    return from_json(text) if text.lstrip().startswith(("{", "/")) else from_yaml(text)


def from_neon(text: str) -> object:
    """NEON is YAML that allows tabs, and bare values that YAML would refuse."""
    text = re.sub(r"(?s)'''.*?'''", lambda found: json.dumps(" ".join(found[0].split())), text)
    text = re.sub(r"(?m)^\t+", lambda found: "    " * len(found[0]), text).replace("\t", " ")
    bare = r"(?m)^( *(?:- |[\w.]+: ) *)([%*@].*)$"
    return from_yaml(re.sub(bare, lambda found: found[1] + json.dumps(found[2].strip()), text))


def from_ini(text: str) -> dict[str, dict[str, str]]:
    import configparser

    parser = configparser.RawConfigParser(
        strict=False, allow_no_value=True, inline_comment_prefixes=("#",), default_section="\0"
    )
    try:
        parser.read_string(text)
    except (configparser.Error, AttributeError) as error:
        raise Unreadable("it is not valid INI", getattr(error, "lineno", None)) from error
    return {name: {k: v or "" for k, v in parser.items(name)} for name in parser.sections()}


def from_properties(text: str) -> object:
    """Lines of `key = value`. A `[section]`, as in .editorconfig, names the files they are for."""
    tables: list[dict[str, str]] = [{}]
    for line in map(str.strip, text.split("\n")):
        if line.startswith("["):
            tables.append({"section": line[1 : line.rfind("]")]})
        elif "=" in line and line[0] not in "#;":
            key, _, value = line.partition("=")
            tables[-1][key.strip()] = re.split(r"\s[#;]", value)[0].strip()
    return tables


def from_lines(text: str) -> object:
    return {"lines": [line for line in map(str.strip, text.split("\n")) if line and line[0] != "#"]}


def from_xml(text: str) -> object:
    """Attributes are keys too. Maven's `${properties}` are filled in, and its plugins named."""
    from xml.etree import ElementTree

    if "<!ENTITY" in text:
        raise Unreadable("it declares XML entities")
    try:
        root = ElementTree.fromstring(re.sub(r"^\s*<\?xml.*?\?>", "", text))
    except ElementTree.ParseError as error:
        raise Unreadable("it is not valid XML", error.position[0]) from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    known = {each.tag: (each.text or "").strip() for each in root.iterfind("properties/*")}
    return _element(root, known)


def _element(element: "Element", properties: dict[str, str]) -> Any:
    text = (element.text or "").strip()
    text = re.sub(r"\$\{([^}]+)\}", lambda found: properties.get(found[1], found[0]), text)
    if not (len(element) or element.attrib):
        return text
    table: dict[str, Any] = dict(element.attrib)
    for child in element:
        name = child.findtext("artifactId", "").strip() if child.tag == "plugin" else ""
        values = table.setdefault(name or child.tag, [])
        if isinstance(values, list):
            values += [(child.text or "").strip()] if child.attrib and not len(child) else []
            values.append(_element(child, properties))
    if element.tag == "profile" and element.findtext("activation/activeByDefault") != "true":
        table["profile"] = f"profile {element.findtext('id')}"
    return table
