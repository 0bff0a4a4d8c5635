"""One way to run one export. The other side of these shapes is `esbuild/runtime/scenario/types.ts`."""

from typing import Any, Literal, Self

from pydantic import ConfigDict
from pydantic.alias_generators import to_camel

from gridweave.check.browser.build import CHECKED
from gridweave.check.steps import Answer
from gridweave.check.verdict import InputSource
from gridweave.record import Record

Form = Literal["full", "minimal", "empty", "null", "sparse"]
Network = Literal["loaded", "empty", "null", "sparse", "pending", "failed", "refused"]
Theme = Literal["light", "dark"]
Around = Literal["nothing", "app", "libraries"]


class _Sent(Record):
    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True, serialize_by_alias=True)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Part(_Sent):
    """An export, and how its props are made up."""

    module: str = CHECKED
    export: str | None = None
    """None is the default export, or else the sole component."""
    shape: int | None = None
    form: Form = "full"
    given: dict[str, Any] = {}
    """What a caller writes out."""
    exact: dict[str, Any] | None = None
    """The user's own. Of the others, only those that are required are made up."""
    omitted: tuple[str, ...] = ()
    flags: dict[str, bool] = {}


class Experiment(_Sent):
    """What is changed when a scenario is run again to test a suspicion."""

    is_strict: bool = False
    mends_dates: bool = False
    """Days are read and written in local time."""
    rehearses: bool = False
    """At the end, each timer is compared with one that the latest render would start."""
    attempt: int = 0
    """Which way of marking a row is tried."""
    seed: int = 0


class Scenario(_Sent):
    name: str = "default"
    source: InputSource = "user"
    target: str | None = None
    """The export that must be seen, where something else is what is mounted."""
    parts: tuple[Part, ...] = (Part(),)
    """From the outermost in. With none, the app itself is mounted."""
    is_story: bool = False
    around: Around = "nothing"
    address: str = "/"
    params: dict[str, str | list[str]] = {}
    width: int | None = None
    """Of the window, if it is not a laptop's."""
    theme: Theme = "light"
    network: Network = "loaded"
    answers: tuple[Answer, ...] = ()
    """The user's own, or a test's."""
    experiment: Experiment | None = None
    signed_in: bool = True
    has_storage: bool = False
    """The component itself finds something under any key, as the app around it does when signed in."""
    makes_up_contexts: bool = False
    globals: tuple[str, ...] = ()
    """Names that the project's build or its index.html would define."""
    pick: int = 0
    """Which member of each union comes first."""
    texts: Literal["date", "address", "number", "word"] | None = None
    props: dict[str, Any] = {}
    """An acceptance test's, in place of those that would be made up."""
    callbacks: tuple[str, ...] = ()
    """The props whose calls are noted."""
    is_inert: bool = False
    """No handler hears of what a person does."""

    @property
    def is_direct(self) -> bool:
        """Whether it mounts an export of the file under check, and not something that leads to one."""
        return bool(self.parts) and self.parts[-1].module == CHECKED

    @property
    def is_exact(self) -> bool:
        return self.is_direct and self.parts[-1].exact is not None

    def with_props(self, **changes: Any) -> Self:
        return self.but(parts=(*self.parts[:-1], self.parts[-1].but(**changes)))
