import { FolderCode, LogOut, Moon, Sun } from "lucide-react";
import { Link } from "wouter";
import { useStatus } from "./api/queries";
import { deletedPaths } from "./api/runs";
import icon from "./icon.svg";
import { StrongerModel } from "./studio/ModelCard";
import { IconButton } from "./ui/controls";
import { setTheme, useTheme } from "./ui/theme";

export const VIEWS = { Studio: "/", Training: "/training", Prompt: "/prompt", Memory: "/memory", Runs: "/runs" };
export type View = keyof typeof VIEWS;

export function Header({ view, places }: { view: View | undefined; places: Record<View, string> }) {
  const { data: status } = useStatus();
  const other = useTheme() === "dark" ? "light" : "dark";
  return (
    <header className="top">
      <Link href="/" className="brand">
        <img src={icon} alt="" width={18} height={18} />
        Gridweave
      </Link>
      <nav aria-label="Views">
        {(Object.keys(VIEWS) as View[]).map((name) => (
          <Link
            key={name}
            href={name === view || deletedPaths.has(places[name]) ? VIEWS[name] : places[name]}
            aria-current={name === view ? "page" : undefined}
          >
            {name}
          </Link>
        ))}
      </nav>
      {status?.project && (
        <span className="row muted small project" title="Components are checked in this project">
          <FolderCode aria-hidden /> <span className="clip">{status.project}</span>
        </span>
      )}
      {status && (
        <>
          <button className="quiet model" popoverTarget="models" title="The model in use">
            <span className="clip">{status.model}</span>
          </button>
          <div id="models" popover="auto" className="card pad">
            <StrongerModel />
          </div>
        </>
      )}
      <IconButton
        label={`Switch to the ${other} theme`}
        icon={other === "dark" ? Moon : Sun}
        onClick={() => setTheme(other)}
      />
      {status?.has_login && (
        <form method="post" action="/logout">
          <IconButton type="submit" label="Log out" icon={LogOut} />
        </form>
      )}
    </header>
  );
}
