import pytest
import yaml
from pydantic import ValidationError

from gridweave.errors import InputError, NotFoundError
from gridweave.experiments.loading import InlineExperiment, load_experiment, requested_experiment
from gridweave.experiments.protocol import Experiment

SPLITS = {split: [{"input": f"A {split} task", "expected": "1"}] for split in ("train", "val", "test")}
NO_SPLITS = dict.fromkeys(SPLITS)


@pytest.fixture
def load(tmp_path):
    def loaded(**changes):
        path = tmp_path / "my trial (2).yaml"
        path.write_text(yaml.dump({"judge": "math", **SPLITS, **changes}))
        return load_experiment(path)

    return loaded


def test_splits_are_inline_or_beside_the_file(tmp_path, load):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "val.csv").write_text("input;expected\nFrom a table;1,5\n")
    (tmp_path / "test.jsonl").write_text('{"input": "From lines", "expected": 1.10}\n')
    experiment = load(val="data\\val.csv", test="test.jsonl", prompt=None, budget={"rollouts": 40, "tokens": None})
    assert (experiment.name, experiment.prompt, experiment.budget.rollouts) == ("my-trial-2", None, 40)
    assert (experiment.val[0].input, experiment.test[0].expected) == ("From a table", "1.10")
    assert Experiment.model_validate_json(experiment.model_dump_json()) == experiment


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"validation": []}, "unknown key `validation`. Did you mean `val`"),
        ({"budget": {"rollout": 5}}, "unknown key `rollout`"),
        ({"budget": {"rollouts": 0}}, "rollouts: must be greater than 0"),
        ({"budget": {"minutes": "inf"}}, "minutes: must be a finite number"),
        ({"budget": 300}, "`budget` has the form"),
        ({"judge": "maths"}, "unknown `judge` 'maths'"),
        ({"judge": None}, "`judge` is missing"),
        ({"prompt": {"label": "x"}}, "`prompt` must be text"),
        ({"val": []}, "`val` is empty"),
        ({"test": None}, "`test` is missing"),
        ({"test": "absent.csv"}, "absent.csv"),
        ({"test": [{"input": "b", "label": "1"}]}, r"line \d+: `expected` is missing .* label"),
        ({"test": [{"input": "b", "expected": "many"}]}, "needs one number"),
        ({"test": [{"input": "b", "expected": "1,5"}, {"input": "c", "expected": "1,200"}]}, "thousands or a decimal"),
        ({"test": [{"input": "a  TRAIN task", "expected": "2"}]}, r"in both `train` \(.*line \d+\) and `test`"),
        *(({"test": [{"input": "b", "expected": typed}]}, "may be negative") for typed in ("(7)", "$(1.50)", "7-")),
        ({"test": [{"input": "b", "expected": "#DIV/0!"}]}, "spreadsheet error"),
        ({"test": [{"input": "b\0", "expected": "1"}]}, "NUL"),
        (
            {"judge": "json_label", "test": [{"input": "b", "expected": "Yes"}, {"input": "c", "expected": "yes."}]},
            r"line \d+ has the label 'yes.', and .*line \d+ has 'Yes'",
        ),
        ({"tasks": SPLITS["train"]}, "both `tasks` and `train`"),
        ({**NO_SPLITS, "tasks": SPLITS["train"] * 3}, "at least 3 different tasks"),
        *(({"name": name}, "`name`") for name in ("../up", "a/b", "..", "x" * 65, "a\nb")),
    ],
)
def test_a_bad_experiment_is_refused_by_name(load, changes, message):
    with pytest.raises(InputError, match=message):
        load(**changes)


@pytest.mark.parametrize("count", [3, 4, 9, 50])
def test_one_list_is_split_the_same_way_in_any_order(load, count):
    tasks = [{"input": f"Task {number}", "expected": number} for number in range(count)] * 2
    experiment = load(**NO_SPLITS, tasks=tasks)
    texts = [{task.input for task in split} for split in (experiment.train, experiment.val, experiment.test)]
    assert all(texts)
    assert sum(map(len, texts)) == count
    assert load(**NO_SPLITS, tasks=tasks[::-1]) == experiment


def test_the_files_seed_changes_the_split(load):
    tasks = [{"input": f"Task {number}", "expected": number} for number in range(20)]
    assert load(**NO_SPLITS, tasks=tasks, seed=1).test != load(**NO_SPLITS, tasks=tasks).test


@pytest.mark.parametrize("name", ["sentimental", "x" * 5000, "a\0b"], ids=["near", "long", "nul"])
def test_an_unknown_name_lists_the_built_in_ones(name):
    with pytest.raises(NotFoundError, match="components, math, sentiment"):
        load_experiment(name)


def test_a_request_gives_a_name_or_tasks():
    assert requested_experiment("sentiment") == load_experiment("sentiment")
    tasks = [{"input": text, "accept": [{"see": 96}], "expected": 4} for text in "abc"]
    [task] = requested_experiment(InlineExperiment(judge="component", tasks=tasks)).test
    assert (task.accept[0].see, task.expected) == ("96", "4")


def test_a_request_names_no_file_or_module(tmp_path):
    path = tmp_path / "real.yaml"
    path.write_text(yaml.dump({"judge": "math", **SPLITS}))
    with pytest.raises(NotFoundError):
        requested_experiment(str(path))
    for changes in ({"judge": "judge:score"}, {"val": str(path)}, {"judge_folder": str(tmp_path)}):
        with pytest.raises(ValidationError, match=next(iter(changes))):
            InlineExperiment.model_validate({"judge": "math", **SPLITS, **changes})


SHEET = "Tickets in May\nID;Message;Queue\n1;Late parcel;delivery\n2;Charged twice;billing\n3;Locked out;account\n"
OWN_COLUMNS = {"input": "Message", "expected": "queue"}


def labelled(experiment):
    return {task.input: task.expected for task in (*experiment.train, *experiment.val, *experiment.test)}


def test_a_sheet_keeps_its_own_column_names_in_a_file_or_a_request(tmp_path, load):
    (tmp_path / "sheet.csv").write_text(SHEET)
    sent = InlineExperiment(judge="json_label", tasks={"text": f"\ufeff{SHEET}", "format": "csv"}, columns=OWN_COLUMNS)
    saved = load(**NO_SPLITS, judge="json_label", tasks="sheet.csv", columns=OWN_COLUMNS)
    assert labelled(saved) == {"Late parcel": "delivery", "Charged twice": "billing", "Locked out": "account"}
    assert labelled(requested_experiment(sent)) == labelled(saved)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        (None, "no column `input`.*`columns: "),
        ({"input": "Text"}, "no column `text`"),
        ({"input": "Message"}, "line \\d: `expected` is missing.* id, queue.*`columns: "),
        ({**OWN_COLUMNS, "accept": "Steps"}, "line 3: `steps` is missing"),
        ({"Message": "input"}, "unknown key `message`"),
        (["Message"], "must be a mapping"),
    ],
)
def test_a_column_that_is_not_found_is_named(tmp_path, load, columns, message):
    (tmp_path / "sheet.csv").write_text(SHEET)
    with pytest.raises(InputError, match=message):
        load(**NO_SPLITS, judge="json_label", tasks="sheet.csv", columns=columns)


def test_the_prompt_may_be_a_file(tmp_path, load):
    (tmp_path / "My prompt.md").write_text("\ufeff# Sums\nAdd up.")
    assert load(prompt="My prompt.md").prompt == "# Sums\nAdd up."
    (tmp_path / "blank.md").write_text("\n")
    with pytest.raises(InputError, match="is empty"):
        load(prompt="blank.md")
    request = InlineExperiment(judge="math", prompt=str(tmp_path / "My prompt.md"), **SPLITS)
    with pytest.raises(InputError, match="a request cannot name a file"):
        requested_experiment(request)


@pytest.mark.parametrize(
    "name",
    [
        "system.j2",
        "My prompt.md",
        "prompts/my prompt.md",
        "prompts/the one for the new shop.jinja2",
        "prompts/system",
        "é.txt",
        "Prompt for the new shop.TXT",
        "the one for the new shop.j2",
        "SYSTEM_PROMPT",
    ],
)
def test_a_files_name_never_becomes_the_prompt(tmp_path, load, name):
    with pytest.raises(InputError, match=f"there is no file .*{name}"):
        load(prompt=name)
    (tmp_path / "prompts").mkdir()
    (tmp_path / name).write_text("Add up.")
    assert load(prompt=name).prompt == "Add up."


@pytest.mark.parametrize(
    "text",
    [
        "Summarise notes.md.",
        "You are an expert in Next.js",
        "Say yes/no",
        "~Add up",
        "Solve.",
        "Be brief.\nFollow the style of README.md",
        "回答是/否",
        "Add up. " * 900,
    ],
    ids=lambda text: text[:20],
)
def test_words_are_not_taken_for_a_files_name(load, text):
    assert load(prompt=text).prompt == text
