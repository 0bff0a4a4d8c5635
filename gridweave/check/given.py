"""What the caller of a check says of how to run the component."""

from typing import Annotated

from pydantic import Field, JsonValue

from gridweave.check.browser.scenario import Theme
from gridweave.record import Record

Width = Annotated[int, Field(ge=240, le=1280)]


class Given(Record):
    props: dict[str, JsonValue] | None = None
    export: str | None = None
    """The component that is to be run, of a file that has several."""
    answers: dict[str, JsonValue] | None = None
    """The body for each request, by the end of its path, with a method before it or none: "POST /api/orders"."""
    width: Width | None = None
    theme: Theme = "light"
    shown: str | None = None
    """The scenario to take the screenshot of."""
    pages: tuple[str, ...] = ()
    """Of the files that it imports, those that matter. The routes that show none of them are left out."""

    @property
    def is_exact(self) -> bool:
        """Then no other inputs are tried."""
        return self.props is not None or self.answers is not None
