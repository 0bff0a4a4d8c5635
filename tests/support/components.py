"""Small components, as a scripted model's replies."""

import yaml

WORKING = """import { useState } from "react";

export default function Counter() {
  const [count, setCount] = useState(0);
  return <button onClick={() => setCount(count + 1)} className="rounded-md border p-2">Count {count}</button>;
}
"""
UNKNOWN_PACKAGE = 'import Confetti from "react-confetti";\n' + WORKING.replace("Count {count}", "<Confetti />")
CRASHING = WORKING.replace("Count {count}", "{JSON.parse('null').name}")
FIXABLE = WORKING.replace('import { useState } from "react";\n', "")


def reply(code):
    return f"Here it is:\n\n```tsx\n{code}```\n"


def is_reflection(system):
    return "REPLACE" in system


def counting(requirement, count):
    """A test of `WORKING` and its like."""
    return {"requirement": requirement, "steps": [{"click": "Count"}, {"see": f"Count {count}"}]}


def written_tests(*entries):
    return f"These will do:\n\n```yaml\n{yaml.safe_dump(list(entries))}```\n"


def edit(old, new, path=""):
    return f"{path}\n```tsx\n<<<<<<< SEARCH\n{old}\n=======\n{new}\n>>>>>>> REPLACE\n```\n"
