"""Experiments get a table, a version names the prompt that it grew from, and a built-in rule has a slot.

The first format kept no experiment's path. So each name is marked as unplaced, and `runs/unplaced.py` finds an
experiment's share of it when that is next seen.
"""

import json
import re
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Json = dict[str, Any]

# A user's experiment could take these names, and so their histories may be mixed.
_BUILT_IN = ("math", "sentiment")
_SLOTS = {
    "role": r"You write one React component in TypeScript, styled with [^.]*\.$",
    "imports": r"Import only from: ",
    "project_imports": r"Import only from the project's",
    "inputs": r"The component (takes no props,|must work without props,).* sample data, and has only what the task "
    r"asks for\. Each button is labelled with text\.$",
    "reply": r"Reply with the whole file in one tsx code block and nothing else",
    "project": r"The project has these files|Some of the project's files declare|The project's theme adds"
    r"|You are writing the file|Other files of the project use it|Components are styled with",
}


def upgrade() -> None:
    experiments = op.create_table(
        "experiments",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("file", sa.Text(), nullable=True),
        sa.Column("data", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(op.f("ix_experiments_name"), "experiments", ["name"], unique=False)

    definitions, roots = _upgrade_specs()
    for name in _run("SELECT DISTINCT experiment FROM prompt_versions").scalars().all():
        definitions[name] = _upgrade_history(name, roots)
    for name, definition in definitions.items():
        tag = "old" if name in _BUILT_IN else ""
        key = f"{name}~{tag}" if tag else name
        if name == "components":
            definition = {"judge": "component", "prompt": None}
        data = json.dumps({"name": name, "tag": tag, "unplaced": True, **definition})
        op.get_bind().execute(experiments.insert(), {"id": key, "name": name, "data": data})
        _run("UPDATE prompt_versions SET experiment = :key WHERE experiment = :name", key=key, name=name)
        _run(
            "UPDATE runs SET task = :key WHERE task = :name AND kind IN ('train', 'eval', 'audit')", key=key, name=name
        )


def _upgrade_specs() -> tuple[dict[str, Json], dict[str, str]]:
    """The latest judge and prompt under each name, and the text that each run began from."""
    definitions, roots = {}, {}
    listed = _run("SELECT id, kind, status FROM runs WHERE kind IN ('train', 'eval', 'audit') ORDER BY number").all()
    for run in listed:
        spec = json.loads(_run("SELECT data FROM specs WHERE run_id = :id", id=run.id).scalar_one())
        experiment, rules = spec["experiment"], spec["prompt"]["rules"]
        definitions[experiment["name"]] = {"judge": experiment["judge"], "prompt": experiment["prompt"]}
        roots[run.id] = "".join(rule["before"] + rule["text"] for rule in rules) + spec["prompt"]["after"]
        _give_slots(spec["prompt"], experiment["judge"])
        # The next method differs only where a reflection rewrites a rule, so any other run can go on.
        if spec.get("method") == 2 and run.status != "finished" and not _rewrote_a_rule(run.id):
            spec["method"] = 3
        _run("UPDATE specs SET data = :data WHERE run_id = :id", id=run.id, data=json.dumps(spec))
    return definitions, roots


def _rewrote_a_rule(run_id: str) -> bool:
    found = _run("SELECT data FROM events WHERE run_id = :id AND data LIKE '%\"reflected\"%'", id=run_id).scalars()
    return any(edit["op"] != "add" for data in found for edit in json.loads(data).get("edits", ()))


def _upgrade_history(name: str, roots: dict[str, str]) -> Json:
    """The judge and the prompt of its latest version."""
    rows = _run("SELECT data FROM prompt_versions WHERE experiment = :name ORDER BY version", name=name).scalars().all()
    versions, bases = list[Json](), dict[str, str]()
    for version in map(json.loads, rows):
        number, previous, root = version["version"], version["previous"], roots.get(version["run_id"])
        if version["text"] in bases:
            version["base"] = bases[version["text"]]
        elif previous is None:
            version["base"] = version["text"]
        else:
            version["base"] = versions[previous]["base"] if root is None else bases.get(root, root)
        # A changed prompt began a line that no rollback could leave.
        if (
            previous is None
            and versions
            and (versions[-1]["judge"], versions[-1]["seed"]) != (version["judge"], version["seed"])
        ):
            version["previous"] = number - 1
        bases[version["text"]] = version["base"]
        versions.append(version)
        _give_slots(version["prompt"], version["judge"])
        change = "UPDATE prompt_versions SET data = :data WHERE experiment = :name AND version = :number"
        _run(change, name=name, number=number, data=json.dumps(version))
    return {"judge": versions[-1]["judge"], "prompt": versions[-1]["seed"]}


def _give_slots(prompt: Json, judge: str) -> None:
    for rule in prompt["rules"] if judge == "component" else ():
        slot = next((slot for slot, words in _SLOTS.items() if re.match(words, rule["text"])), None)
        # A slot's rule is written afresh, and the example may be of the user's own making.
        rule["slot"] = slot if rule["origin"] == "builtin" or (rule["origin"] == "user" and slot != "reply") else None


def _run(statement: str, **values: object) -> sa.CursorResult[Any]:
    return op.get_bind().execute(sa.text(statement), values)
