"""What there is to run for one file, before anything has been run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from gridweave.check.browser.build import Build
from gridweave.check.browser.scenario import Around, Part, Scenario


@dataclass(frozen=True)
class Subject:
    """One component of the file."""

    name: str
    first: Scenario
    has_callers: bool = False
    has_markup: bool = False
    """Otherwise it only passes on to something else, or has only effects."""
    defaults: tuple[str, ...] = ()
    """The props that have one, whatever their type says."""


@dataclass(frozen=True)
class Plan:
    build: Build
    subjects: Sequence[Subject] = ()
    given: Sequence[Scenario] = ()
    """Those that are run as they are: a preview file, stories, and the app at each of its routes."""
    arounds: Sequence[Around] = ()
    """What else may be put around a component that lacks a provider."""
    providers: Mapping[str, Sequence[Part]] = field(default_factory=dict)
    """By module, the components of each file that makes a context."""
    is_a_page: bool = False
    is_new: bool = False
    """It must do with the providers that the app has."""
    candidates: frozenset[str] = frozenset()
    """The words that its style sheet was built from."""
    shown: str | None = None
    """The scenario to take the screenshot of, if it is not to be the fullest."""
    reason: str | None = None
    """Why it cannot be run."""

    @property
    def is_empty(self) -> bool:
        return not (self.subjects or self.given)
