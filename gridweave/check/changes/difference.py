"""What differs between two states of a project."""

from collections import Counter
from functools import cached_property

from gridweave.check.changes.lines import Revision, lines_of
from gridweave.check.workspace.tree import SCRIPTS, Tree

_SHARED_BY_A_RENAME = 0.5
# Shorter lines, such as `</div>`, are in every file.
_SHORTEST_TELLING = 12


class Difference:
    def __init__(self, before: Tree, after: Tree) -> None:
        self.before, self.after = before, after
        self.names = [each for each in sorted(before.overlay.keys() | after.overlay.keys()) if self._differs(each)]
        self.deleted = [each for each in self.names if each not in after]
        self._revisions: dict[str, Revision] = {}

    def earlier_name(self, name: str) -> str | None:
        """None for a file that is new."""
        return name if name in self.before else self._renames.get(name)

    def revision(self, name: str) -> Revision:
        if name not in self._revisions:
            earlier = self.earlier_name(name)
            self._revisions[name] = Revision(_text(self.before, earlier), _text(self.after, name))
        return self._revisions[name]

    def left_by(self, line: str) -> list[str]:
        """The scripts from which this line, or one like it, was taken out."""
        return [each for each in self.names if each.endswith(SCRIPTS) and self.revision(each).has_lost(line)]

    def is_new_code(self, name: str, line: str) -> bool:
        if name not in self.names:
            return False
        has_moved = any(line in self.revision(each).removed for each in self.left_by(line))
        return not self.earlier_name(name) or not (self.revision(name).had(line) or has_moved)

    def _differs(self, name: str) -> bool:
        """Git may keep other line ends than the working tree has."""
        if name not in self.before or name not in self.after:
            return (name in self.before) != (name in self.after)
        one, other = (each.content(each.root / name).replace(b"\r\n", b"\n") for each in (self.before, self.after))
        return one != other

    @cached_property
    def _renames(self) -> dict[str, str]:
        gone = {each: _telling(self.before.text(each)) for each in self.deleted if each.endswith(SCRIPTS)}
        renames = {}
        for name in [each for each in self.names if each not in self.before and each.endswith(SCRIPTS)]:
            own = _telling(self.after.text(name))
            shares = {each: (own & theirs).total() / max((own | theirs).total(), 1) for each, theirs in gone.items()}
            if shares and shares[best := max(shares, key=shares.__getitem__)] >= _SHARED_BY_A_RENAME:
                renames[name] = best
                del gone[best]
        return renames


def _text(tree: Tree, name: str | None) -> str:
    return tree.text(name) if name and name in tree else ""


def _telling(text: str) -> Counter[str]:
    return Counter(each for each in lines_of(text) if len(each) >= _SHORTEST_TELLING)
