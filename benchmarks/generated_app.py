"""An app of any size, made offline: pages of cards with props, under one provider."""

import subprocess
from pathlib import Path

from tests.support.projects import VITE, Project

CARDS_ON_A_PAGE = 19


def card(number: int, edit: int = 0) -> str:
    return f"""import {{ useContext, useState }} from "react";
import {{ Button }} from "@/components/ui/button";
import {{ Currency }} from "@/lib/currency";

export default function Card{number}({{ title, prices }}: {{ title: string; prices: number[] }}) {{
  const currency = useContext(Currency);
  const [count, setCount] = useState({edit});
  return (
    <section className="rounded p-{number % 12 + 1} mt-{number // 12 % 12 + 1}">
      <h2>{{title}}</h2>
      <ul>{{prices.map((each, index) => <li key={{index}}>{{each * count}} {{currency}}</li>)}}</ul>
      <Button onClick={{() => setCount(count + 1)}}>Add {number}</Button>
    </section>
  );
}}
"""


def card_file(number: int) -> str:
    return f"src/cards/Card{number}.tsx"


def make_app(folder: Path, size: int) -> Project:
    """With about `size` source files."""
    pages = range(size // (CARDS_ON_A_PAGE + 1))
    files = {
        "src/lib/currency.ts": 'import { createContext } from "react";\nexport const Currency = createContext("");'
    }
    for page in pages:
        cards = range(page * CARDS_ON_A_PAGE, (page + 1) * CARDS_ON_A_PAGE)
        files |= {card_file(each): card(each) for each in cards}
        imports = "".join(f'import Card{each} from "../cards/Card{each}";\n' for each in cards)
        tags = "".join(f'<Card{each} title="Tea" prices={{[2, 3]}} />' for each in cards)
        files[f"src/pages/Page{page}.tsx"] = (
            f"{imports}export default function Page() {{ return <main>{tags}</main>; }}"
        )
    imports = "".join(f'import Page{each} from "./pages/Page{each}";\n' for each in pages)
    tags = "".join(f'{{location.pathname === "/{each or ""}" && <Page{each} />}}' for each in pages)
    files["src/App.tsx"] = f"""import {{ Currency }} from "./lib/currency";\n{imports}
        export default function App() {{ return <Currency value="EUR">{tags}</Currency>; }}"""
    files["src/main.tsx"] = 'import App from "./App";\n' + VITE["src/main.tsx"].replace("<p>App</p>", "<App />")
    return Project(folder, VITE | files)


def commit_all(root: Path) -> None:
    (root / ".gitignore").write_text("node_modules\n*.tsbuildinfo\n")
    identity = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.invalid"]
    for arguments in (["init", "-q"], ["add", "-A"], [*identity, "commit", "-qm", "Before"]):
        subprocess.run(["git", *arguments], cwd=root, check=True)
