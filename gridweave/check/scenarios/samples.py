"""The props with which a component was seen to work, as source code."""

from dataclasses import dataclass

from gridweave.check.scenarios.plan import Plan
from gridweave.check.scenarios.search import Search


@dataclass(frozen=True)
class Sample:
    props: str | None = None
    """An object, in JSX. None if the component needs none."""
    obstacle: str | None = None


def needs_props(plan: Plan, export: str) -> bool:
    """Whether the type of that export's props has a member that is not optional."""
    shapes = {int(key): each for key, each in plan.build.shapes.items()}

    def demands(shape_id: int | None) -> bool:
        shape = shapes.get(shape_id) if shape_id is not None else None
        if not isinstance(shape, dict):
            return False
        is_demanding = any(not is_optional for _, is_optional in shape.get("props", {}).values())
        return is_demanding or any(map(demands, shape.get("of", ())))

    parts = [each.first.parts[-1] for each in plan.subjects]
    return any(demands(each.shape) for each in parts if each.export == export)


class Sampling(Search):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan, ["render"], ())
        self.sample = Sample(obstacle="it needs props, and showed nothing with any that were made up")

    async def go(self) -> None:
        await super().go()
        if (main := self.main) and main.has_shown and main.scenario.is_direct and len(main.scenario.parts) == 1:
            await self.session.mount(main.scenario)
            self.sample = Sample(await self.session.page.written_props())
