"""What a step may expect beyond a text: a call, a request, a count, an order or the state of a control."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from gridweave.check.browser.matching import equals, named, places
from gridweave.check.browser.snapshots import Control, Effects, shorten
from gridweave.check.steps import Called, Count, Requested, Step, Value

LISTED = 12
_LONGEST_VALUE = 200


@dataclass
class StepError(Exception):
    code: str
    found: str
    """What was on the page instead."""
    hint: str
    needs_the_page: bool = False
    """`found` is to be followed by all that the page shows."""


def expect_call(wanted: Called, effects: Effects) -> None:
    made = [each.args for each in effects.calls if each.prop == wanted.prop]
    fitting = [each for each in made if wanted.given is None or _are_the_arguments(wanted.given, each)]
    if not _is_as_often(len(fitting), wanted.times):
        calls = ", ".join(f"{wanted.prop}({_shown(each)[1:-1]})" for each in made[:LISTED])
        found = f"the calls were {calls}." if made else f"{wanted.prop} was never called."
        raise StepError("wrong-calls", found, f"Take {wanted.prop} as a prop, and call it just as the step says.")


def expect_request(wanted: Requested, effects: Effects) -> None:
    address = urlsplit(wanted.url)
    fitting = [
        each
        for each in effects.requests
        if unquote(urlsplit(each.url).path).rstrip("/").endswith(unquote(address.path).rstrip("/"))
        and set(parse_qsl(address.query)) <= set(parse_qsl(urlsplit(each.url).query))
        and (wanted.method or each.method).upper() == each.method
        and (wanted.body is None or _holds(each.body, wanted.body))
    ]
    if not _is_as_often(len(fitting), wanted.times):
        sent = ", ".join(
            f"{each.method} {each.url}{'' if each.body is None else f' {_shown(each.body)}'}"
            for each in effects.requests[:LISTED]
        )
        found = f"the requests were {sent}." if sent else "no request was made."
        raise StepError("wrong-requests", found, "Send the request just as the step says.")


def expect_count(wanted: Count, text: str, controls: Sequence[Control]) -> None:
    """A button that shows only an icon is counted by its name."""
    number = len(places(text, wanted.of)) or len(named(controls, wanted.of))
    if number != wanted.number:
        hint = f'At this point "{wanted.of}" must be on the page {_times(wanted.number)}.'
        raise StepError("wrong-count", f"it is there {_times(number)}", hint, needs_the_page=True)


def expect_order(wanted: Sequence[str], text: str) -> None:
    reached = -1
    for number, each in enumerate(wanted):
        found = places(text, each)
        if not (later := [at for at in found if at > reached]):
            fault = f'does not come after "{wanted[number - 1]}"' if found else "is not there"
            hint = "At this point the page must show them in that order."
            raise StepError("wrong-order", f'"{each}" {fault}', hint, needs_the_page=True)
        reached = later[0]


def expect_value(wanted: Value, field: Control) -> None:
    held = field.chosen or field.value
    if not any(each == wanted.value or equals(each, wanted.value) for each in (held, field.value)):
        raise StepError("wrong-value", f'{field} holds "{held}".', f'At this point it must hold "{wanted.value}".')


def expect_state(step: Step, controls: Sequence[Control]) -> None:
    """Of the first control by that name, as a click would choose it."""
    state, name = next((state, name) for state, name in step if name)
    is_about_a_tick = bool(step.checked or step.unchecked)
    able = [each for each in controls if each.is_on is not None] if is_about_a_tick else controls
    if not (found := sorted(named(able, name), key=lambda each: not each.layered)):
        kind = "checkbox, switch, radio button, tab or button with aria-pressed" if is_about_a_tick else "control"
        hint = f'Give the {kind} the visible text or aria-label "{name}".'
        raise StepError("no-control", f"no {kind} is called that. {listing('controls', controls)}", hint)
    if (found[0].is_on if is_about_a_tick else found[0].disabled) != bool(step.checked or step.disabled):
        raise StepError(
            "wrong-state", f"{found[0]} is not {state}", f"At this point it must be {state}.", needs_the_page=True
        )


def listing(what: str, controls: Sequence[Control]) -> str:
    names = list(dict.fromkeys(map(str, controls)))
    more = f" and {len(names) - LISTED} more" if len(names) > LISTED else ""
    return f"The {what} are {', '.join(names[:LISTED])}{more}." if names else f"The page has no {what}."


def _is_as_often(found: int, wanted: int | None) -> bool:
    return found > 0 if wanted is None else found == wanted


def _are_the_arguments(wanted: Any, arguments: list[Any]) -> bool:
    if arguments and _holds(arguments[0], wanted):
        return True
    return isinstance(wanted, list) and bool(wanted) and _holds(arguments[: len(wanted)], wanted)


def _holds(found: Any, wanted: Any) -> bool:
    if isinstance(wanted, dict):
        return isinstance(found, dict) and all(_holds(found.get(name), each) for name, each in wanted.items())
    if isinstance(wanted, list):
        return isinstance(found, list) and len(found) == len(wanted) and all(map(_holds, found, wanted))
    if isinstance(found, bool) or isinstance(wanted, bool):
        return found is wanted
    # Whoever writes `id: 7` cannot know whether the code's ids are numbers or text.
    return bool(found == wanted) or (None not in (found, wanted) and str(found) == str(wanted))


def _shown(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return shorten(text[:-1], _LONGEST_VALUE) + text[-1]


def _times(number: int) -> str:
    return "once" if number == 1 else f"{number} times"
