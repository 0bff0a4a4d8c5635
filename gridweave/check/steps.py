"""Acceptance steps and tests: what a component must do, by visible text and accessible names."""

import json
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from gridweave import limits
from gridweave.record import Record

Text = Annotated[str, Field(min_length=1, max_length=1000, pattern=r"\S")]
Times = Annotated[int, Field(ge=0)]


class _Part(Record):
    model_config = ConfigDict(
        extra="forbid",
        coerce_numbers_to_str=True,
        serialize_by_alias=True,
        json_schema_serialization_defaults_required=False,
    )

    @model_serializer(mode="wrap")
    def _only_what_is_set(self, serialize: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        # With a return type, pydantic would put that in the schema in place of the fields.
        return {name: value for name, value in serialize(self).items() if value is not None}


class Fill(_Part):
    field: Text
    value: str = Field(alias="with", max_length=10_000)


class Select(_Part):
    field: Text
    option: Text


class Answer(_Part):
    """What requests get from now on. Without `url` or `method`, it is for any."""

    url: Text | None = None
    method: Text | None = None
    status: Annotated[int, Field(ge=200, le=599)] | None = None
    body: Any = Field(default=None, alias="json")
    state: Literal["pending", "failed"] | None = None

    @model_serializer(mode="wrap")
    def _only_what_is_set(self, serialize: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        """A body of null is an answer too."""
        kept = ("json",) if "body" in self.model_fields_set else ()
        return {name: value for name, value in serialize(self).items() if value is not None or name in kept}


class Called(_Part):
    prop: Text
    given: Any = Field(default=None, alias="with")
    """Its first argument, or a list of its arguments. An object may have further members."""
    times: Times | None = None


class Requested(_Part):
    url: Text
    method: Text | None = None
    body: Any = Field(default=None, alias="json")
    times: Times | None = None


class Count(_Part):
    of: Text
    number: Times = Field(alias="is")


class Value(_Part):
    field: Text
    value: str = Field(alias="is", max_length=10_000)


class Step(_Part):
    """Exactly one field is set."""

    fill: Fill | None = None
    select: Select | None = None
    click: Text | None = None
    press: Text | None = None
    see: Text | None = None
    not_see: Text | None = None
    props: dict[str, Any] | None = None
    answer: Answer | None = None
    wait: Annotated[float, Field(gt=0, le=limits.WAIT_SECONDS)] | None = None
    called: Called | None = None
    not_called: Text | None = None
    requested: Requested | None = None
    count: Count | None = None
    order: Annotated[list[Text], Field(min_length=2, max_length=100)] | None = None
    value: Value | None = None
    disabled: Text | None = None
    enabled: Text | None = None
    checked: Text | None = None
    unchecked: Text | None = None

    @model_validator(mode="before")
    @classmethod
    def _spelled_out(cls, given: Any) -> Any:
        is_short = isinstance(given, dict) and isinstance(given.get("called"), str)
        return given | {"called": {"prop": given["called"]}} if is_short else given

    @model_validator(mode="after")
    def _one_action(self) -> Self:
        if sum(value is not None for _, value in self) != 1:
            raise ValueError(f"a step is exactly one of {', '.join(type(self).model_fields)}")
        return self

    @property
    def acts(self) -> bool:
        """Whether it is something that a person does."""
        return bool(self.fill or self.select or self.click or self.press)

    @property
    def is_input(self) -> bool:
        return self.props is not None or self.answer is not None

    @property
    def gives(self) -> bool:
        """Whether it reaches the component from outside: an input, or time."""
        return self.is_input or bool(self.wait)

    @property
    def as_yaml(self) -> str:
        [(action, argument)] = self.model_dump().items()
        return f"{action}: {json.dumps(argument, ensure_ascii=False)}"

    def __str__(self) -> str:
        if self.fill:
            return f'fill "{self.fill.field}" with "{self.fill.value}"'
        if self.select:
            return f'select "{self.select.option}" in "{self.select.field}"'
        action, argument = next((name, value) for name, value in self if value is not None)
        return f'{action.replace("_", " ")} "{argument}"' if isinstance(argument, str) else self.as_yaml


Steps = Annotated[list[Step], Field(max_length=limits.ACCEPTANCE_STEPS)]


class AcceptanceTest(_Part):
    """Steps that get a fresh mount of their own."""

    name: Text
    requirement: Text | None = None
    steps: Annotated[Steps, Field(min_length=1)]
    id: str | None = None
    """Only a test that may be wrong has one, by which it can be dropped. The loop gives them out."""

    @property
    def label(self) -> str:
        return f'{self.id} "{self.name}"' if self.id else f'"{self.name}"'


AcceptanceTests = Annotated[list[AcceptanceTest], Field(max_length=limits.ACCEPTANCE_TESTS)]
Acceptance = Sequence[Step | AcceptanceTest]
"""The bare steps among them make one test together."""


def steps_in(accept: Acceptance) -> list[Step]:
    return [each for each in accept if isinstance(each, Step)]


def tests_in(accept: Acceptance) -> list[AcceptanceTest]:
    return [each for each in accept if isinstance(each, AcceptanceTest)]


def must_run(accept: Acceptance) -> bool:
    """Whether the user stands behind any of it, so that a component which cannot be run fails."""
    return any(isinstance(each, Step) or not each.id for each in accept)
