"""The message and the hint for each symptom."""

from gridweave.check.browser.behaviour.reports import Symptom

_HINTS = {
    "focus-lost": "Keep the same element from one render to the next: define each component outside the others, "
    "give it a key that typing does not change, and leave it enabled and focused.",
    "input-ignored": "Give it an onChange that sets the state that it shows, or use defaultValue, or mark it readOnly.",
    "typing-garbled": "Keep the text in state as it was typed, and trim or parse it when it is used.",
    "state-mutated": "Set a new array or object, such as [...items].sort() or { ...item, done: true }.",
    "ref-not-shown": "Keep what the page shows in useState. Changing a ref renders nothing.",
    "row-state": "Give each row a key that belongs to its item, such as an id, and not its index.",
    "endless-effect": "Take out of its dependencies what it sets, and any object or function made in the render.",
    "endless-request": "Make the request in an effect that does not depend on its answer, "
    "or on an object or function made in the render.",
    "listener-leak": "Return a cleanup from the effect that gives the very same function to removeEventListener.",
    "timer-leak": "Clear the timer before starting another, as by returning a cleanup from its effect.",
    "stale-timer": "Update from the previous state, as in setCount((count) => count + 1), "
    "or start the timer in an effect that depends on what it reads.",
    "strict-mode": "React runs effects and updaters twice in development. Undo an effect in its cleanup or make it "
    "safe to repeat, and let an updater neither change its argument nor set other state.",
    "time-zone": "Keep a day in local time: read it with new Date(`${day}T00:00`), and write it without toISOString().",
    "odd-text": "Handle the missing or invalid value before it is shown.",
    "server-render": 'Next.js renders even a "use client" component on the server. Move this into useEffect.',
    "hydration-mismatch": "Make the first render the same on both: set what is random, timed or stored in useEffect, "
    "and nest tags as HTML allows.",
}


def hint_for(symptom: Symptom) -> str:
    return _HINTS[symptom.code]


def message_for(symptom: Symptom) -> str:
    """Without the full stop."""
    first, second, third = [*symptom.details, "", "", ""][:3]
    field = f'The field "{first}"' if first else "A field"
    twice = symptom.is_harmful
    return {
        "focus-lost": f"{field} loses the focus while a person types in it",
        "input-ignored": f"{field} keeps its value, whatever a person enters",
        "typing-garbled": f'{field} reads "{third}" when "{second}" is typed key by key',
        "state-mutated": "State is changed in place, so the page goes on showing what it was",
        "ref-not-shown": "A ref that the page shows is changed, and the page goes on showing what it was",
        "row-state": "What was typed or set in one row passes to another when the items move",
        "endless-effect": "An effect runs again each time that its work is done, without end",
        "endless-request": f"{first} is requested again each time that it is answered, without end",
        "listener-leak": f'Listeners for "{first}" pile up' + ", so one event counts more than once" * twice,
        "timer-leak": "Timers pile up" + ", so each tick counts more than once" * twice,
        "stale-timer": "A timer keeps using the values from when it was started",
        "strict-mode": f'Under StrictMode the page shows "{first}" in place of "{second}"',
        "time-zone": f'In the time zone {third} the page shows "{first}" in place of "{second}"',
        "odd-text": f'The page shows "{first}"',
        "server-render": "It throws when rendered on the server, which has no window, document or storage",
        "hydration-mismatch": "Hydration fails, since the browser's first render differs from the server's",
    }[symptom.code]
