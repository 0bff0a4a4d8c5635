"""Tests that are kept beside a component."""

import pytest

from tests.support.components import WORKING, counting, reply, written_tests
from tests.support.projects import Project
from tests.support.server import Cli

BY_TWO = WORKING.replace("count + 1", "count + 2")


@pytest.fixture
def cli(tmp_path, provider):
    return Cli(tmp_path, provider.env(write_tests=True))


@pytest.mark.slow
def test_saved_tests_hold_until_a_request_changes_what_they_expect(cli, provider, tmp_path):
    file, saved = tmp_path / "Counter.tsx", tmp_path / "Counter.accept.yaml"
    own = "# Mine.\n- see: Count 0\n"
    saved.write_text(own)
    provider.queue(written_tests(counting("Add one.", 1)), reply(WORKING))
    said = cli("generate", "a counter", "-o", file, "--save-tests").stderr
    assert "shown:      Add one. (t1)" in said
    assert (first := saved.read_text()).startswith(own) and '- see: "Count 1"' in first

    provider.queue(reply(BY_TWO), "The code is wrong.")
    said = cli("edit", file, "tidy it", "--no-tests", "--generations", "1", status=1).stderr
    assert "failed:     Add one." in said and file.read_text() == WORKING

    changing = ["DROP t1: It now adds two.\n" + written_tests(counting("Add two.", 2)), reply(BY_TWO)]
    provider.queue(*changing)
    said = cli("edit", file, "add two", status=2).stderr
    assert 'Dropped t1 "Add one.": It now adds two.' in said and "no longer meets" in said
    assert (file.read_text(), saved.read_text()) == (WORKING, first)

    provider.queue(*changing)
    cli("edit", file, "add two", "--save-tests")
    assert "Add two." in saved.read_text() and "Add one." not in saved.read_text() and "Count 0" in saved.read_text()
    cli("edit", file, "--undo")
    assert (file.read_text(), saved.read_text()) == (WORKING, first)


def test_every_check_runs_them(cli, tmp_path):
    for name, code in (("One", WORKING), ("Two", BY_TWO)):
        (tmp_path / f"{name}.tsx").write_text(code)
        (tmp_path / f"{name}.accept.yaml").write_text(written_tests(counting("Add one.", 1)).partition("\n\n")[2])
    one, two = cli.json("check", ".", status=1)
    assert (one["status"], one["tests"][0]["failure"]) == ("passed", None)
    assert two["diagnostics"][0]["message"].startswith('In test "Add one.": Step 2, see "Count 1", failed')


def test_there_must_be_a_file_to_save_them_beside(cli, provider):
    assert "needs --output" in cli("generate", "a counter", "--save-tests", status=2).stderr
    assert provider.requests == []


@pytest.mark.slow
def test_a_run_whose_code_showed_nothing_is_called_unverified(cli, provider, tmp_path):
    shy = "export default function Shy({ n }: { n: number }) {\n  return n * n === 49 && <p>Seven</p>;\n}\n"
    Project(tmp_path).write({"src/Shy.tsx": shy})
    provider.queue(written_tests(counting("Add one.", 1)), reply(shy.replace("Seven", "7")), "DROP t1: Not asked.")
    said = cli("edit", "src/Shy.tsx", "use a digit").stderr
    assert "\nUnverified. " in said and "Passed" not in said and "not tested: Add one." in said
    assert "unverified" in cli("runs", "list").stdout
