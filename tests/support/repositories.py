"""A small app in a git repository."""

import subprocess

from tests.support.projects import VITE, Project

SHOP = {
    name: VITE[name] for name in ("tsconfig.json", "tsconfig.app.json", "src/env.d.ts", "src/main.tsx", "src/index.css")
} | {
    ".gitignore": "node_modules\nhome\n",
    "tsconfig.base.json": VITE["tsconfig.base.json"].replace('"strict": true', '"strict": false'),
    "src/money.ts": "export const money = (cents: number | null) => (cents ?? 0).toFixed(2);\n",
    "src/Price.tsx": """import { money } from "./money";
export const Price = ({ cents }: { cents: number | null }) => <b>{money(cents)}</b>;
""",
    "src/Banner.tsx": 'export const Banner = () => <p className="bg-brand p-8">Sale</p>;\n',
    "src/Old.tsx": """const count: number = "many";
export function Old() {
  const settings = JSON.parse("{}");
  return <p>{count} {settings.user.name}</p>;
}
""",
}


class Repository(Project):
    def __init__(self, root, files=SHOP):
        super().__init__(root, files)
        self.git("init", "-q", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "-qm", "First")
        self.git("tag", "first")

    def git(self, *arguments, **options):
        who = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
        command = ["git", *who, *map(str, arguments)]
        return subprocess.run(command, cwd=self.root, capture_output=True, text=True, **{"check": True} | options)


def edited(name, old, new):
    assert old in SHOP[name]
    return {name: SHOP[name].replace(old, new)}
