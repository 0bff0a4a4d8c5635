import pytest

from gridweave.workers.sources import digest_of

FILES = {
    "judge.py": "import json, limits\nfrom scoring import exact\n",
    "limits.py": "import judge\n",
    "scoring/__init__.py": "",
    "scoring/exact.py": "from .words import fold\n",
    "scoring/words.py": "fold = str.lower\n",
    "unused.py": "",
}


@pytest.mark.parametrize("changed", FILES)
def test_a_judge_differs_when_anything_that_it_imports_does(tmp_path, changed):
    (tmp_path / "scoring").mkdir()
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    before = digest_of("judge", tmp_path)
    (tmp_path / changed).write_text(f"{FILES[changed]}CHANGED = 1\n")
    assert (digest_of("judge", tmp_path) != before) == (changed != "unused.py")
