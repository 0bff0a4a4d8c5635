"""Small projects, made offline from the toolchain's own packages."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from gridweave.check.location import ProjectLocation
from gridweave.install.toolchain import ensure_installed

VITE = {
    "tsconfig.json": '{"files": [], "references": [{"path": "./tsconfig.app.json"}]}',
    "tsconfig.base.json": """{
      // As create-vite writes it, with some older options.
      "compilerOptions": {
        "target": "ES2022", "lib": ["ES2022", "DOM"], "module": "ESNext", "moduleResolution": "node",
        "jsx": "react-jsx", "strict": true, "verbatimModuleSyntax": true, "noUnusedLocals": true,
        "baseUrl": ".", "paths": {"@/*": ["src/*"]}, "incremental": true,
      },
    }""",
    "tsconfig.app.json": '{"extends": "./tsconfig.base", "include": ["src"]}',
    ".env": "VITE_KEY=the-secret-value\n",
    "src/env.d.ts": """
        declare module "*.css" { const classes: Record<string, string>; export default classes; }
        declare module "*.svg" { const address: string; export default address; }
        declare module "*?raw" { const text: string; export default text; }
        interface ImportMeta { env: Record<string, string> }
    """,
    "src/main.tsx": """import { createRoot } from "react-dom/client";
        import "./index.css";
        createRoot(document.getElementById("root")!).render(<p>App</p>);
    """,
    "src/index.css": '@import "tailwindcss";\n@theme { --color-brand: #123456; }\n.text-fancy { color: white; }\n',
    "src/components/ui/button.tsx": """import type { ComponentProps } from "react";
        export type Tone = "calm" | "loud";
        export function Button(props: ComponentProps<"button">) { return <button className="p-7" {...props} />; }
    """,
    "src/lib/notes.ts": "export const useNotes = (): string[] => [];",
    "src/lib/settings.ts": """export const { api } = import.meta.env;
        if (!api) throw new Error("Invalid env provided.");
    """,
    "src/lib/auth.tsx": """import { createContext, useContext } from "react";
        export const Auth = createContext<{ user: string } | null>(null);
        export function useAuth() {
          const auth = useContext(Auth);
          if (!auth) throw new Error("useAuth must be used within an AuthProvider");
          return auth;
        }
        export const useLaxAuth = () => useContext(Auth)!;
    """,
}
PACKAGES = ("react", "react-dom", "@types/react", "@types/react-dom", "clsx", "tailwindcss")


class Project:
    def __init__(self, root: Path, files: Mapping[str, str] = VITE, packages: Iterable[str] = PACKAGES):
        self.root = root.resolve()
        self.write(files)
        self.packages = []
        self.install(*packages)

    def write(self, files):
        for name, text in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(text)

    def install(self, *packages):
        """As links, which is how pnpm does it."""
        for name in packages:
            link = self.root / "node_modules" / name
            link.parent.mkdir(parents=True, exist_ok=True)
            if not link.exists():
                link.symlink_to((ensure_installed() / "node_modules" / name).resolve())
        self.packages += packages
        self.write({"package.json": json.dumps({"dependencies": dict.fromkeys(self.packages, "*")})})

    def place(self, name=None, *, existing=False):
        return ProjectLocation(project=self.root, file=name and self.root / name, existing=existing)


def showing(markup, head=""):
    return f"{head}\nexport default function Shown() {{\n  return {markup};\n}}\n"


def errors(checked):
    return [(each.stage, each.code) for each in checked.verdict.errors]
