from pathlib import Path

import pytest

from benchmarks.accuracy import CASES, check_case, grade, load_cases

OWN_CASES = Path(__file__).parent / "cases"
STATIC = {"reply", "bundle", "types", "hooks"}


def by_cost(folder, case):
    """Faults that only the browser finds have quicker tests of their own, so most of those cases are left to --all."""
    is_quick = case["file"].startswith("replies/") or STATIC & set(case.get("stages", ())) or case.get("fixable")
    return pytest.param(folder, case, id=case["file"], marks=() if is_quick else pytest.mark.slow)


@pytest.mark.parametrize(
    ("folder", "case"), [by_cost(each, case) for each in (CASES, OWN_CASES) for case in load_cases(each)]
)
async def test_the_verdict_agrees_with_the_label(checker, folder, case):
    checked = await check_case(checker, folder, case)
    claims = await grade(checker, case, checked)
    assert [claim for claim, holds in claims.items() if not holds] == [], checked.verdict.errors
