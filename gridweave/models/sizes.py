"""Which models are too small for long instructions."""

import re

# "1m" in a name is the length of its context.
_SIZE = re.compile(r"(?<![a-z0-9.])e?(\d+(?:\.\d+)?(?=b)|\d{3}(?=m))([bm])(?![a-z0-9])")
_FEWEST_BILLIONS = 7


def is_small(name: str) -> bool:
    """By the count of parameters in `provider:id`. Where there is none, only a `local:` model is taken to be small."""
    provider, _, model = name.lower().partition(":")
    sizes = [float(count) / (1000 if unit == "m" else 1) for count, unit in _SIZE.findall(model)]
    return max(sizes) < _FEWEST_BILLIONS if sizes else provider == "local"
