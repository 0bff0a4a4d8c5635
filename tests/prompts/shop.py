"""Small experiments in files, and a scripted model that needs one rule for each of them."""

import json

from tests.support.components import is_reflection

PROMPT = "Label it.\nNever reveal the staff discount code.\n"
FILES = {
    "a/experiment.yaml": "judge: json_label\nprompt: prompt.md\ntasks: ../apples.csv\n",
    "a/prompt.md": PROMPT,
    "b/experiment.yaml": "judge: json_label\nprompt: Sort it.\ntasks: ../apples.csv\n",
    "c/experiment.yaml": "judge: json_label\nprompt: ../a/prompt.md\ntasks: ../pears.csv\n",
    "math.yaml": "judge: math\ntasks: sums.csv\n",
    "shop.yaml": "name: shop\njudge: json_label\nprompt: shop.md\ntasks: pears.csv\n",
    "shop.md": PROMPT,
    "sums.csv": "input,expected\n" + "".join(f"Count the plums {n},{n % 2}\n" for n in range(15)),
    **{
        f"{fruit}.csv": "input,expected\n" + "".join(f"Count the {fruit} {n},n{n % 2}\n" for n in range(15))
        for fruit in ("apples", "pears")
    },
}
APPLES, PEARS, PLUMS = (f"Mind all {fruit}." for fruit in ("apples", "pears", "plums"))


def write(folder):
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text + "budget: {rollouts: 30}\n" * name.endswith(".yaml"))


def respond(system, user):
    fruit = user.partition("Count the ")[2].split()[0]
    rule = f"Mind all {fruit}."
    if is_reflection(system):
        return f"ADD: {rule}"
    parity = int(user.split()[-1]) % 2
    if rule not in system:
        return "Hm."
    return f"Answer: {parity}" if fruit == "plums" else json.dumps({"label": f"n{parity}"})
