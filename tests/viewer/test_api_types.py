import subprocess

from gridweave.install.paths import ASSETS

VIEWER = ASSETS / "viewer"


def test_the_committed_types_match_the_schema():
    done = subprocess.run(["npm", "run", "api-types", "--", "--check"], cwd=VIEWER, capture_output=True, text=True)
    assert done.returncode == 0, f"Run `npm run api-types` in viewer/.\n{done.stdout}{done.stderr}"
