"""A question as a tool: its schemas, and a call of it."""

import inspect
import json
from typing import Any, Literal

from mcp import types
from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, create_model
from pydantic.json_schema import GenerateJsonSchema

from gate.explore.query import asking
from gate.explore.query.catalogue import QUESTIONS, Question
from gate.explore.query.session import Session
from gate.support.disclosure import masked, masked_data, message_for_others
from gate.support.errors import GateError
from gate.support.text import did_you_mean, visible, well_formed


class _Terse(GenerateJsonSchema):
    """A title that repeats a name costs an agent tokens, and tells it nothing."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


class Tool:
    """One question, as an MCP tool."""

    def __init__(self, question: Question) -> None:
        self._question, self._function = question, question.load()
        self._answer = asking.answer_type(self._function)
        fields: dict[str, Any] = {p.name: _field(p) for p in asking.parameters(self._function)}
        if formats := asking.formats(self._function):
            form = Field("text", description="The form of the text that comes with the data.")
            fields["format"] = (Literal["text", *formats], form)
        self._arguments = create_model(
            question.tool, __config__=ConfigDict(extra="forbid"), **fields
        )

    def described(self) -> types.Tool:
        given = self._arguments.model_json_schema(schema_generator=_Terse)
        del given["title"]
        output = TypeAdapter(self._answer).json_schema(schema_generator=_Terse)
        output["properties"] = {"schema": {"type": "integer"}, **output["properties"]}
        for form in asking.formats(self._function):
            about = f"With `format` {form}: the answer in that form."
            output["properties"][form] = {"type": "string", "description": about}
        writes = self._question.writes
        return types.Tool(
            name=self._question.tool,
            description=" ".join((inspect.getdoc(self._function) or "").split()),
            input_schema=given,
            output_schema=output,
            annotations=types.ToolAnnotations(
                read_only_hint=not writes,
                destructive_hint=False,
                idempotent_hint=not writes,
                open_world_hint=False,
            ),
        )

    def call(self, session: Session, arguments: dict[str, Any]) -> types.CallToolResult:
        try:
            values = dict(self._arguments.model_validate(arguments))
            form = values.pop("format", "text")
            answer = session.ask(self._function, values, self._question.is_quick)
            data = masked_data(asking.as_data(answer))
            if form == "text":
                lines = masked_data(list(answer.lines()))
                text = "\n".join(visible(line.replace("\t", " ")) for line in lines)
            else:  # some clients give their model the structured part alone
                text = data[form] = masked(getattr(answer, f"as_{form}")())
            content: list[types.ContentBlock] = [types.TextContent(text=text)]
            return types.CallToolResult(content=content, structured_content=data)
        except ValidationError as error:
            return refusal("; ".join(self._worded(fault) for fault in error.errors()))
        except GateError as error:
            return refusal(str(error))
        except Exception as error:
            session.forget()  # the kept graph may have been left half made
            cause = error if isinstance(error, OSError) else f"gate itself failed ({error!r})"
            return refusal(str(cause))

    def _worded(self, fault: Any) -> str:
        name = str(fault["loc"][0])
        if fault["type"] != "extra_forbidden":
            return f"`{name}`: {fault['msg']}"
        hint = did_you_mean(name, self._arguments.model_fields) or "see the tool's schema"
        return f"there is no argument `{name}`; {hint}"


def refusal(message: str) -> types.CallToolResult:
    return types.CallToolResult(
        content=[types.TextContent(text=well_formed(message_for_others(message)))], is_error=True
    )


def _field(parameter: asking.Parameter) -> tuple[Any, Any]:
    low, high = parameter.about.bounds or (None, None)
    default = ... if parameter.default is asking.REQUIRED else parameter.default
    return parameter.kind, Field(default, description=parameter.about.help, ge=low, le=high)


def shipped() -> str:
    """`schemas/tools.json`: a line a tool, so that a change to one shows in a diff."""
    tools = (Tool(question).described() for question in QUESTIONS)
    rows = (tool.model_dump(by_alias=True, exclude_none=True) for tool in tools)
    return "[\n" + ",\n".join(json.dumps(row, sort_keys=True) for row in rows) + "\n]\n"


if __name__ == "__main__":
    print(shipped(), end="")
