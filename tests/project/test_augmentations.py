import pytest

from gridweave.check.workspace.augmentations import augmentations_in

HEAD = 'import type { Far } from "./far";\nconst load = () => import("./page");\ninterface Near {\n  size: number;\n}\n'


@pytest.mark.parametrize(
    ("member", "stands_alone"),
    [
        ("load?: (...args: unknown[]) => void", True),
        ("a: Near", True),
        ("a: Far", False),
        ("a: Through", False),
        ("a: typeof load", False),
        ('a: import("./far").Far', False),
        ("a: Window extends object ? Far: never", False),
        ("a: {\nb: Far }", False),
    ],
)
def test_a_global_declaration_is_taken_alone_only_if_it_draws_on_no_other_file(member, stands_alone):
    text = f"{HEAD}type Through = Far[];\ndeclare global {{\n  interface Window {{ {member} }}\n}}\nexport {{ load }};"
    found = augmentations_in(text)
    assert (found is not None) == stands_alone
    assert not found or (member in found[0] and ("size: number" in "".join(found)) == ("Near" in member))
