import base64
import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from gridweave.errors import InputError
from gridweave.experiments import workbooks
from gridweave.experiments.loading import InlineExperiment, requested_experiment
from gridweave.experiments.task_files import TaskFile, read_tasks
from tests.support.workbooks import xlsx

TABLE = [["input", "expected"], ["a", 1], ["b", 2], ["c", 3]]


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "t.xlsx").write_bytes(data)
        return read_tasks(tmp_path / "t.xlsx")

    return read


def another_sheet(rows, state="visible"):
    def add(sheet):
        other = sheet.parent.create_sheet("Other", 0)
        other.sheet_state, sheet.parent.active = state, 1
        for row in rows:
            other.append(row)

    return add


def test_cells_read_as_they_were_typed(read):
    cells = {
        "096": (96, "000"),
        "1.10": (1.1, "0.00"),
        "3.14159": (3.14159, "0.00"),
        "0.3": 0.1 + 0.2,
        "-1200": (-1200, "#,##0"),
        "7%": (0.07, "0%"),
        "100%": (1, "0%"),
        "12": (12, '0" %"'),
        "0.00001": 1e-5,
        "TRUE": True,
        "2026-07-01": datetime.date(2026, 7, 1),
        "2026-07-01 09:30:00": datetime.datetime(2026, 7, 1, 9, 30),
        "#N/A": "#N/A",
        "1 200": "1\xa0200",
        "two\nlines": "two_x000D_\nlines",
    }
    tasks = read(xlsx([["input", "expected"], *(["x", cell] for cell in cells.values())]))
    assert [task.expected for task in tasks] == list(cells)


def test_titles_totals_and_merged_steps(read):
    rows = [["Cards"], [], [None, "Task", "Accept"], [None, "a", "- see: A\n- click: B"], [None, "b"], [None, "Total"]]
    tasks = read(xlsx(rows, lambda sheet: [sheet.merge_cells(each) for each in ("A1:C1", "C4:C5")]))
    assert [(task.input, len(task.accept)) for task in tasks] == [("a", 2), ("b", 2)]


@pytest.mark.parametrize("other", [another_sheet([["Notes"]]), another_sheet([["input"], ["old"]], "hidden")])
def test_the_sheet_with_the_tasks_is_found(read, other):
    assert [task.input for task in read(xlsx(TABLE, other))] == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (xlsx(TABLE, another_sheet(TABLE)), "several sheets: Other, Sheet"),
        (xlsx([["Type", "Summary"], ["Task", "a"], ["Bug", "b"]]), "Its columns are 'Type', 'Summary'"),
        (xlsx([*TABLE, [], [None, 4]]), "line 6: `input` is empty"),
        (xlsx([*TABLE, ["d", "=2+2"]]), "the formula in B5 was never calculated"),
        (xlsx([]), "no column `input`"),
        (b"input\na\n", "cannot be read as an .xlsx workbook"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_workbook_is_refused_by_cause(read, data, message):
    with pytest.raises(InputError, match=message):
        read(data)


@pytest.mark.parametrize("limit", ["_UNPACKED_BYTES", "_MOST_CELLS"])
def test_a_small_file_cannot_expand_without_limit(read, monkeypatch, limit):
    monkeypatch.setattr(workbooks, limit, 5)
    with pytest.raises(InputError, match="more than the limit"):
        read(xlsx(TABLE))


WHOLE = xlsx(TABLE)


@settings(max_examples=40)
@given(st.integers(0, 4000), st.binary(max_size=4))
def test_a_damaged_workbook_is_read_whole_or_refused(at, damage):
    file = TaskFile(format="xlsx", base64=base64.b64encode(WHOLE[:at] + damage + WHOLE[at + 4 :]))
    try:
        assert [row.task.input for row in file.rows("tasks", {})] == ["a", "b", "c"]
    except InputError as error:
        assert str(error).startswith("tasks")


@pytest.mark.parametrize(
    ("form", "data"),
    [
        ("xlsx", xlsx([*TABLE, ["It’s €5 at the café", 5]])),
        ("csv", "input;expected\na;1\nb;2\nc;3\nIt’s €5 at the café;5\n".encode("cp1252")),
    ],
    ids=["xlsx", "csv"],
)
def test_a_request_brings_a_files_bytes(form, data):
    sent = InlineExperiment(judge="math", tasks={"format": form, "base64": base64.b64encode(data).decode()})
    experiment = requested_experiment(sent)
    tasks = {task.input: task.expected for task in experiment.train + experiment.val + experiment.test}
    assert tasks == {"a": "1", "b": "2", "c": "3", "It’s €5 at the café": "5"}


@pytest.mark.parametrize("file", [{"format": "csv"}, {"format": "xlsx", "text": "PK"}])
def test_a_request_without_the_bytes_is_refused(file):
    with pytest.raises(ValidationError, match="base64"):
        TaskFile(**file)
