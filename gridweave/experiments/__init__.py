"""Tasks, and the judges that score replies to them."""

import os
from pathlib import Path

BUILTIN = Path(__file__).parent / "builtin"


def builtin_names() -> list[str]:
    return sorted(path.parent.name for path in BUILTIN.glob("*/experiment.yaml"))


def users_file(name: str | Path) -> Path | None:
    """The file meant by a name that is not built in. Its `.yaml` may be left off."""
    # Path.is_file raises for a name that is too long.
    found = (Path(each) for each in (name, f"{name}.yaml", f"{name}.yml") if os.path.isfile(each))  # noqa: PTH113
    return None if name in builtin_names() else next(found, None)
