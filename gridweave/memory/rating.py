"""Which of the lessons that an attempt was offered are to blame for its faults."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from gridweave.faults import Fault
from gridweave.memory.protocol import Failure


class Rating(Enum):
    HELPED = auto()
    CAUSED = auto()
    """A fault came that it was not written against."""
    INEFFECTIVE = auto()
    """Its own fault came, and no other lesson can have brought it."""
    SUSPECTED = auto()
    """It may have caused a fault, but another is likelier. That counts against a lesson that has a strike already."""
    EXCUSED = auto()
    """Its own fault came, and another lesson is blamed for that."""

    def applied_to(self, strikes: int) -> int:
        if self is Rating.HELPED:
            return strikes - 1
        return strikes + (self in (Rating.CAUSED, Rating.INEFFECTIVE) or (self is Rating.SUSPECTED and strikes > 0))


def rate_lessons(offered: Sequence[Failure], faults: Sequence[Fault]) -> dict[str, Rating]:
    """Every fault is blamed on some lesson, since a wrong lesson costs each later run more than a missed one."""
    lessons = {each.lesson: (each.stage, each.code, each.subject) for each in offered if each.lesson}
    if not faults:
        return dict.fromkeys(lessons, Rating.HELPED)
    came = {(fault.stage, fault.code, fault.subject) for fault in faults}
    unrelated = [lesson for lesson in lessons if lessons[lesson] not in came]
    rated = {lesson: Rating.SUSPECTED if lesson in unrelated else Rating.EXCUSED for lesson in lessons}
    for signature in sorted(came):
        against = [lesson for lesson in lessons if lessons[lesson] == signature]
        others = [lesson for lesson in lessons if lesson not in against]
        naming = [lesson for lesson in others if _names(lesson, signature[2])]
        if suspects := naming or unrelated or ([] if against else others):
            rated |= dict.fromkeys(suspects, Rating.CAUSED)
        else:
            rated |= {lesson: Rating.INEFFECTIVE for lesson in against if rated[lesson] is not Rating.CAUSED}
    return rated


def _names(lesson: str, subject: str) -> bool:
    return bool(subject and re.search(rf"(?<![\w-]){re.escape(subject)}(?![\w-])", lesson))
