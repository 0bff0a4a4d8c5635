"""What is stored with a run, so that any process can take it up again."""

from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, field_validator

from gridweave.check.location import ProjectLocation
from gridweave.experiments.protocol import Experiment
from gridweave.generate.request import GenerateRequest
from gridweave.generate.scope import Scope
from gridweave.prompts.rules import Prompt
from gridweave.record import Record

EXPERIMENT_KINDS: tuple[Literal["train", "eval", "audit"], ...] = ("train", "eval", "audit")


class _Spec(Record):
    models: dict[str, Any] = Field(default_factory=dict)
    """The models that it started on, each with its key's variable name and never the key."""
    place: ProjectLocation | None = None
    """The project and the file that its components are checked in."""

    def settings(self) -> dict[str, Any]:
        """All but the tasks and the prompt."""
        bulk: dict[str, Any] = {
            "prompt": True,
            "scope": True,
            "experiment": {"train", "val", "test", "prompt", "judge_folder", "file"},
        }
        return self.model_dump(mode="json", exclude=bulk)


class GenerateSpec(_Spec):
    kind: Literal["generate"] = "generate"
    brief: GenerateRequest
    prompt: Prompt
    scope: Scope = Scope()
    parent: str | None = None
    """The run whose code it changes."""

    @field_validator("brief", mode="before")
    @classmethod
    def _as_it_began(cls, stored: Any) -> Any:
        """A run of the first release asked for no tests, and must take the same path when it is resumed."""
        return {"write_tests": False} | stored if isinstance(stored, dict) else stored


class BatchSpec(_Spec):
    kind: Literal["batch"] = "batch"
    briefs: list[GenerateRequest]


class ExperimentSpec(_Spec):
    kind: Literal["train", "eval", "audit"]
    experiment: Experiment
    prompt: Prompt
    seed: int = 0
    method: int = 1
    """The version of the search and the audit that it started on."""
    version: int | None = None
    """That of the experiment's prompt, if it started from the active one."""
    notices: list[str] = Field(default_factory=list)
    """About that version."""
    memory: str | None = None
    """The id under which its failures are remembered, if that is not the experiment's."""


class DspySpec(_Spec):
    kind: Literal["agent", "program"]
    task: str
    prompt: Prompt


Spec = GenerateSpec | BatchSpec | ExperimentSpec | DspySpec


def read_spec(data: str) -> Spec:
    adapter: TypeAdapter[Spec] = TypeAdapter(Annotated[Spec, Field(discriminator="kind")])
    return adapter.validate_json(data)
