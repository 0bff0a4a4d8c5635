"""The sides of a change, as git has them."""

import pytest

from gridweave.check.changes.difference import Difference
from gridweave.check.changes.working_tree import sides_of
from gridweave.check.workspace.tree import Tree
from gridweave.errors import InputError
from tests.support.projects import Project
from tests.support.repositories import SHOP, Repository


def differing(sides):
    return Difference(*(Tree(sides.root).under(each) for each in (sides.before, sides.after))).names


def test_changed_new_and_deleted_files_are_found_and_git_is_left_alone(repository):
    root = repository.root
    repository.write({"src/Staged.tsx": "1", "src/money.ts": "staged"})
    repository.git("add", "-A")
    repository.write({"src/né w\n.tsx": "2", "src/money.ts": SHOP["src/money.ts"], "src/.secret.ts": "3"})
    (root / "src/Old.tsx").write_bytes(SHOP["src/Old.tsx"].replace("\n", "\r\n").encode())
    (root / "src/Banner.tsx").unlink()
    state = {each: each.stat().st_mtime_ns for each in (root / ".git").rglob("*")}

    [sides] = sides_of(root / "src", "HEAD", None)
    assert differing(sides) == ["src/Banner.tsx", "src/Staged.tsx", "src/né w\n.tsx"]
    assert sides.before["src/Banner.tsx"].decode() == SHOP["src/Banner.tsx"]
    assert differing(*sides_of(root, "first", None, staged=True)) == ["src/Staged.tsx", "src/money.ts"]
    assert state == {each: each.stat().st_mtime_ns for each in (root / ".git").rglob("*")}


@pytest.mark.parametrize("reference", ["mian", "--output=x", "HEAD~5", "HEAD:src/money.ts", ""])
def test_an_unknown_reference_is_named(repository, reference):
    with pytest.raises(InputError, match="git knows no branch, tag or commit"):
        sides_of(repository.root, reference, None)


def test_outside_a_repository_and_before_its_first_commit(tmp_path):
    project = Project(tmp_path, {"src/A.tsx": ""})
    with pytest.raises(InputError, match="is not in a git repository"):
        sides_of(tmp_path, "HEAD", None)
    Repository.git(project, "init")
    assert differing(*sides_of(tmp_path, "HEAD", None)) == ["package.json", "src/A.tsx"]


def test_in_a_monorepo_each_changed_project_is_found_and_a_shared_package_is_named(tmp_path):
    web, _ = (Project(tmp_path / name, {"src/A.tsx": ""}) for name in ("web", "admin"))
    (tmp_path / "shared").mkdir()
    (tmp_path / "shared/package.json").write_text("{}")
    (web.root / "node_modules/shared").symlink_to(tmp_path / "shared")
    web.install("shared")
    for command in (["init", ".."], ["add", ".."], ["commit", "-m", "First"]):
        Repository.git(web, *command)
    web.write({"src/A.tsx": "1", "../shared/sum.ts": ""})
    [sides] = sides_of(tmp_path, "HEAD", None)
    assert (sides.root, differing(sides), sides.outside) == (web.root, ["src/A.tsx"], ["../shared/sum.ts"])
