import contextlib
import csv
import io
import json

import pytest
import yaml
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from gridweave import limits
from gridweave.errors import InputError
from gridweave.experiments.documents import as_pasted, decode_text
from gridweave.experiments.loading import load_experiment
from gridweave.experiments.step_files import parse_steps, read_acceptance
from gridweave.experiments.task_files import read_tasks
from gridweave.experiments.yaml_documents import parse_document

CLEAN = 'input,expected\n"Cold, grey soup",096\nCafé noir,No\n'
ISSUES = "Issue Type,Summary\nStory,a login form\nTask,a counter\nBug,a date picker\n"


def saved(folder, name, content):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", CLEAN),
        ("t.csv", f"```csv\n{CLEAN}```\n".replace(" ", "\xa0")),
        ("t.csv", f"{CLEAN}Total,96\n"),
        ("t.json", '{"input": "Cold, grey soup", "expected": "096"}\n{"input": "Café noir", "expected": "No"}'),
        ("t.jsonl", '[{"input": "Cold, grey soup", "expected": "096"},\n{"input": "Café noir", "expected": "No"}]'),
        ("T.CSV", CLEAN.replace("\n", "\r\n").encode("utf-8-sig")),
        ("t.csv", CLEAN.replace("\n", "\r")),
        ("t.csv", CLEAN.encode("utf-16")),
        ("t.csv", CLEAN.encode("cp1252")),
        ("t.csv", 'Made by,Ann\n\ntask,Expected\n"Cold, grey soup",096\nCafé noir,No\n'),
        (
            "t.yaml",
            "# Tea\n- input: Cold, grey soup  # a\n  #b: c\n  expected: '096' #d\n"
            "- {input: Café noir, expected: No} #e",
        ),
        ("t.csv", "sep=;\ninput;expected\nCold, grey soup;096\nCafé noir;No"),
        ("t.csv", 'Reviews, May,,\n,,,\n, Task , EXPECTED,\n, "Cold, grey soup",096 ,\n,,,\n,Café noir,No,\n\n'),
        ("t.csv", 'Task\ninput,expected\n"Cold, grey soup",096\ninput,expected\nCafé noir,No\n'),
        ("t.tsv", "expected\tinput\n096\tCold, grey soup\nNo\tCafé noir\n"),
        ("t.txt", "Input\tExpected\nCold, grey soup\t096\nCafé noir\tNo\n".encode("utf-16")),
        ("t.jsonl", '{"input": "Cold, grey soup", "expected": "096"}\n\n{"Task": "Café noir", "expected": "No"}'),
        ("t.yaml", "- input: Cold, grey soup\n  expected: 096\n- {input: Café noir, expected: No}\n"),
        ("t.yml", "---\ntasks:\n- {input: 'Cold, grey soup', expected: 096}\n- {input: Café noir, expected: No}\n"),
    ],
)
def test_every_form_gives_the_same_tasks(tmp_path, name, content):
    tasks = read_tasks(saved(tmp_path, name, content))
    assert [(task.input, task.expected) for task in tasks] == [("Cold, grey soup", "096"), ("Café noir", "No")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.txt", "A label, input, and button\n\n  A clock: digital\n"),
        ("t.csv", "task\nA label, input, and button\nA clock: digital\n"),
        ("t.yaml", "- A label, input, and button\n- 'A clock: digital'\n"),
        ("t.json", '["A label, input, and button",\n\t"A clock: digital"]'),
    ],
)
def test_only_the_text_is_required(tmp_path, name, content):
    tasks = read_tasks(saved(tmp_path, name, content))
    assert [task.input for task in tasks] == ["A label, input, and button", "A clock: digital"]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("t.txt", "Button\n\nInput\nSelect\n", ["Button", "Input", "Select"]),
        ("t.csv", "input\nButton\nInput\nTotal\nSelect\n", ["Button", "Input", "Total", "Select"]),
        ("t.yaml", "- {input: a, note: }\n- {note: , input: b}", ["a", "b"]),
        ("t.csv", "sep=,\n# Exported in May\ntask\nButton\n", ["Button"]),
        ("t.csv", "My list\n\ntask\nButton\n", ["Button"]),
        ("t.csv", "Made by,Ann\n\ntask,accent\nButton,red\n", ["Button"]),
        ("t.csv", "task,note,accept\nButton,see: the wiki,\n", ["Button"]),
        (
            "t.yaml",
            "- 'Order #12'\n- C# in issue#3\n- |\n  a #b",
            ["Order #12", "C# in issue#3", "a #b"],
        ),
    ],
)
def test_text_that_only_looks_special_is_a_task(tmp_path, name, content, expected):
    assert [task.input for task in read_tasks(saved(tmp_path, name, content))] == expected


def test_comments_on_an_experiments_settings_are_free_but_its_prompt_is_never_cut(tmp_path):
    saved(tmp_path, "my prompt.md", "Be brief.")
    saved(tmp_path, "t.csv", "task,steps\na,- see: a\nb,- see: b\nc,- see: c\n")
    settings = "judge: component #or math\ntasks: t.csv # all\nbudget:\n  rollouts: 9 # few\n"
    with pytest.raises(InputError, match="`steps` holds acceptance steps"):
        load_experiment(saved(tmp_path, "e.yaml", settings))
    settings += "columns: {accept: steps}\n"
    experiment = load_experiment(saved(tmp_path, "e.yaml", settings + "prompt: my prompt.md # mine"))
    assert (experiment.prompt, experiment.budget.rollouts, len(experiment.test[0].accept)) == ("Be brief.", 9, 1)
    with pytest.raises(InputError, match="line 6: YAML drops '#1 is be brief"):
        load_experiment(saved(tmp_path, "e.yaml", settings + "prompt: Reply with JSON. Rule #1 is be brief."))


@pytest.mark.parametrize(
    "text",
    [
        "It’s “fine” – but £12 for tea…",
        "La soupe était froide, et le garçon à côté très désagréable.",
        "Die Größe lässt sich nicht ändern, für 5 €.",
        "¿Por qué llegó tan tarde el pedido del señor Muñoz?",
        "O serviço é ótimo, mas a refeição não chegou.",
        "Il caffè è freddo, perché è già tardi.",
        "naïve",
        "½ price",
        "Müller",
        "Smørrebrødet var på bordet, men øllet var væk.",
    ],
)
def test_windows_1252_is_read(tmp_path, text):
    assert [task.input for task in read_tasks(saved(tmp_path, "t.csv", f"input\n{text}".encode("cp1252")))] == [text]


def test_criteria_in_prose_are_named_as_unused(tmp_path, caplog):
    read_tasks(saved(tmp_path, "t.csv", "task,Level,accept\na card,easy,- see: Zebra\n"))
    assert not caplog.text
    read_tasks(saved(tmp_path, "t.csv", "task,Acceptance criteria\na card,It shows a zebra\n"))
    assert "Not used: `acceptance criteria`." in caplog.text


def test_further_columns_stay_as_typed(tmp_path):
    line = '{"input": "x", "expected": 1.10, "Tags": ["a", 2, true, "3"], "note": null}'
    [task] = read_tasks(saved(tmp_path, "t.jsonl", line))
    assert (task.expected, task.fields) == ("1.10", {"tags": '["a", 2, true, "3"]', "note": ""})


def test_steps_in_a_cell_are_yaml_or_json(tmp_path):
    table = 'input,accept\na,"- click: No\n- see: 096"\nb,"[{""click"": ""No""}, {""see"": ""096""}]"\nc,\n'
    steps = [[str(step) for step in task.accept] for task in read_tasks(saved(tmp_path, "t.csv", table))]
    assert steps == [['click "No"', 'see "096"'], ['click "No"', 'see "096"'], []]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", "text,label\na,b\n", "no column `input`"),
        ("t.csv", "input,expected\na,b\nCold, grey,c\n", "line 3 has 3 cells"),
        ("t.csv", 'input,expected\n"never closed,b\nc,d\n', "line 2: unexpected end"),
        ("t.csv", 'input,expected\n"two\nlines",b\n,d\n', "line 4: `input` is empty"),
        ("t.csv", "input,expected,Expected\na,b,c\n", "two columns named `expected`"),
        ("t.csv", "input,acept\na,- see: b\n", "`acept` holds acceptance steps"),
        ("t.csv", "input,accept\na,- tap: b\n", "line 2, accept, step 1: unknown action 'tap'"),
        ("t.csv", "input\nСуп был холодный\nСпасибо\n".encode("cp1251"), "Save it as UTF-8"),
        ("t.csv", "input\nスープが冷たかったです\n".encode("cp932"), "Save it as UTF-8"),
        ("t.csv", ISSUES, "no column `input`.* 'Issue Type', 'Summary'"),
        ("t.csv", ISSUES.replace("\n", "\n\n"), "'Issue Type', 'Summary'"),
        ("t.csv", ISSUES.replace("Task,", "\nTask,") + "Task,a clock\n", "'Issue Type', 'Summary'"),
        ("t.txt", ISSUES.replace(",", "\t"), "'Issue Type', 'Summary'"),
        ("t.csv", "Component\nButton\nInput\nSelect\n", "Its columns are 'Component'"),
        ("t.csv", "input,expected,\nCold, grey,c,\n", "line 2 has 4 cells"),
        ("t.csv", "task,Acceptance steps\na card,- see: Zebra\n", "line 2: `acceptance steps` holds acceptance steps"),
        ("t.csv", "task,expected\na card,- See: Count: 1\n", "`expected` holds acceptance steps"),
        ("t.csv", "task,\na card,1. not see: Zebra\n", "`column 2` holds acceptance steps"),
        ("t.yaml", "- {input: a, accept: [see: b]}\n- {input: c, steps: [see: d]}", "line 2: `steps` holds"),
        ("t.yaml", "- input: a button in colour #ff0000 that says Buy", "line 1: YAML drops '#ff0000 that"),
        ("t.yaml", "- Café 😀\n- a café for order #12 with a total", "line 2: YAML drops '#12 with"),
        ("t.yaml", "- a table with the # of items", "YAML drops '# of items'"),
        ("t.yaml", "- a\n- #1 seller badge", "line 2: YAML drops '#1 seller"),
        ("t.yaml", "- input: a button in\n    #ff0000\n", "YAML drops '#ff0000'"),
        ("t.yaml", "- {input: Cold soup, rude staff, expected: no}", "line 1: 'rude staff' is cut off"),
        ("t.yaml", "- input: a\n- {input: b, expected: 1,200}", "line 2: '200' is cut off"),
        ("t.yaml", "- &copy 2024 in a footer", "line 1: &copy would be dropped"),
        ("t.csv", "input,expected\n,\n", "holds no tasks"),
        ("t.jsonl", '{"input": "a"}\n{"input": }\n', "line 2: not valid JSON"),
        ("t.jsonl", '{"input": "a", "input": "b"}\n', "line 1: the key 'input' is given twice"),
        ("t.jsonl", '{"input": "half an emoji \\ud83d"}\n', "line 1: .* half of a character"),
        ("t.yaml", "- a\n- A clock: digital\n", "line 2: `input` is missing"),
        ("t.yaml", "- a\n---\n- b\n", "several YAML documents"),
        ("t.xls", "PK", "Save it as"),
        ("t.txt", "x" * (limits.TASK_BYTES + 1), "longer than the limit"),
        ("t.txt", "x\n" * (limits.TASKS + 1), "limit of 100,000 tasks"),
        ("t.yaml", "[" * 100_000, "nest"),
        ("t.yaml", "- " * 40 + "x", "nested more than"),
        ("t.yaml", "- x\n" * (limits.TASKS + 9), "line 100001: .* limit of 100,000 tasks"),
        ("t.json", "[" * 100_000, "nested more than"),
        ("t.json", "[" * 40 + "]" * 40, "nested more than"),
        ("t.yaml", "- &a0 x\n" + "".join(f"- &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)), "aliases expand"),
        ("t.yaml", "- &a [*a]", "names no anchor"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_is_refused_by_cause(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message) as refusal:
        read_tasks(saved(tmp_path, name, content))
    assert name in str(refusal.value)


def test_aliases_share_steps(tmp_path):
    text = "- &one {input: a, accept: &steps [{see: x}]}\n- {input: b, accept: *steps}\n- {<<: *one, input: c}"
    text += "\n- {<<: [*one, {accept: []}], input: d}"
    tasks = read_tasks(saved(tmp_path, "t.yaml", text))
    assert [(task.input, task.accept[0].see) for task in tasks] == [("a", "x"), ("b", "x"), ("c", "x"), ("d", "x")]


@pytest.mark.parametrize(
    "text",
    [
        "- click: No\n- see: 1.10\n- not_see: null\n- fill: {field: Bill, with: }",
        "Accept:\n  - Click: No\n  - see: 1.10\n  - not see: null\n  - fill:\n      field: Bill\n      with: ''",
        '[{"click": "No"},\n\t{"see": 1.10}, {"not_see": "null"}, {"fill": {"field": "Bill", "with": ""}}]',
    ],
)
def test_step_values_are_text(text):
    assert list(map(str, parse_steps(text))) == ['click "No"', 'see "1.10"', 'not see "null"', 'fill "Bill" with ""']


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no acceptance steps"),
        ("click Save", "are a list"),
        ("- click Save", "step 1: 'click Save' is not"),
        ("- see: a\n- see:", "step 2: `see` has no value"),
        ("- see: Order #1042 shipped", "line 1: YAML drops '#1042 shipped'"),
        ("- fill:\n    field: Colour\n    with: #ff0000", "line 3: YAML drops '#ff0000'"),
        ("- fill: {field: Name, with: Doe, Jane}", "'Jane' is cut off"),
        ("- see: Count: 1", "line 1: not valid YAML"),
        ("- {see: a, click: b}", "exactly one"),
        ("- fill: {field: a}", "in the form `fill: .*with:"),
        ("- see: a\n" * 101, "limit of 100"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_steps_are_refused_by_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_acceptance(saved(tmp_path, "steps.yaml", text))


cells = st.text(st.sampled_from('ab é,;|\t"\n:#-01'), min_size=1).map(str.strip).filter(bool)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=5), st.sampled_from(",;\t|"))
def test_what_a_writer_saves_is_read_back(tmp_path_factory, rows, separator):
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows([("input", "expected"), *rows])
    records = [{"input": text, "expected": expected} for text, expected in rows]
    folder = tmp_path_factory.getbasetemp()
    for name, text in {"t.csv": table.getvalue(), "t.yaml": yaml.dump(records), "t.json": json.dumps(records)}.items():
        assert [(task.input, task.expected) for task in read_tasks(saved(folder, name, text))] == rows


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*"[]{}:,-?&*!|>'\"#%\n\t \0a1", "see", "fill", "<<", ": ", "- "])).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        assert isinstance(parse_document(text, "text"), str | list | dict | None)
        assert isinstance(parse_steps(text), list)
    except InputError as error:
        assert str(error).startswith(("text", "accept"))


@settings(max_examples=200)
@given(st.text(st.characters(exclude_categories=["Cs", "Cc"])), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_unicode_is_never_taken_for_another_encoding(text, encoding):
    assert decode_text(f"input\n{text}".encode(encoding), "text") == as_pasted(f"input\n{text}")


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(["a", "é", "😀", "1", " ", " #", "#", ",", ", "]), min_size=1).map("".join),
    st.sampled_from(["- input: x{}", "- {{input: x{}, expected: y}}", "- é: 😀\n  input: x{}\n  expected: y"]),
)
def test_unquoted_yaml_text_is_whole_or_refused(text, form):
    assume("  #" not in text and not text.rstrip().endswith(","))
    with contextlib.suppress(InputError):
        assert parse_document(form.format(text), "text")[0]["input"] == f"x{text}".strip()
