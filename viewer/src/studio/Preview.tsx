import {
  AppWindow,
  CirclePause,
  CircleStop,
  Maximize,
  Monitor,
  Moon,
  RotateCw,
  Smartphone,
  Tablet,
} from "lucide-react";
import { useState } from "react";
import { usePreviewFacts } from "../api/queries";
import { IconButton } from "../ui/controls";
import { Empty, Loading, Problem } from "../ui/states";
import { useTheme, type Theme } from "../ui/theme";
import { Frame, frozeThisTab } from "./Frame";

const WIDTHS = [
  { label: "Fit", icon: Maximize, width: undefined },
  { label: "Phone", icon: Smartphone, width: 375 },
  { label: "Tablet", icon: Tablet, width: 768 },
  { label: "Desktop", icon: Monitor, width: 1280 },
];

const ABSENCES = {
  awaited: ["Waiting for the code", "The component appears here as soon as it bundles."],
  unwritten: ["No code yet", "The run stopped before the model had written any."],
  unchecked: ["No preview", "The run stopped before this code was checked. Resume it to go on."],
  unverified: ["No preview", "This code could not be run. Its verdict says why."],
  broken: ["No preview", "This code does not bundle. Correct it in the editor, or pick another generation."],
} as const;

type Props = {
  id: string | undefined;
  /** Whether it is of other code than the editor shows. */
  outdated: boolean;
  /** Why there is no `id`. */
  absence: keyof typeof ABSENCES;
};

export function Preview({ id, outdated, absence }: Props) {
  const [width, setWidth] = useState<number>();
  const [chosenTheme, setTheme] = useState<Theme>();
  const viewerTheme = useTheme();
  const theme = chosenTheme ?? viewerTheme;
  // What the user last asked of one preview. Each new number loads it afresh.
  const [order, setOrder] = useState<{ id: string | undefined; load: number | "stopped" }>();
  const load = order?.id === id ? order?.load : undefined;
  const reload = () => setOrder({ id, load: performance.now() });
  const facts = usePreviewFacts(id);

  function content() {
    if (!id) {
      const [title, text] = ABSENCES[absence];
      return (
        <Empty icon={AppWindow} title={title}>
          {text}
        </Empty>
      );
    }
    if (!facts.data) return facts.error ? <Problem error={facts.error} retry={facts.refetch} banner /> : <Loading />;
    if (load === "stopped") {
      return (
        <Empty
          icon={CirclePause}
          title="The preview is stopped"
          action={<button onClick={reload}>Load preview</button>}
        >
          Its frame is gone, and the code is untouched.
        </Empty>
      );
    }
    if (!load && (facts.data[id]?.hung || id === frozeThisTab)) {
      return (
        <Empty
          icon={CirclePause}
          title={id === frozeThisTab ? "This preview never finished loading" : "This code hung in the check"}
          action={<button onClick={reload}>Load anyway</button>}
        >
          It was not loaded, since it may freeze this tab.
        </Empty>
      );
    }
    return <Frame key={`${id} ${load}`} id={id} width={width} theme={theme} />;
  }

  return (
    <section className="pane preview" aria-label="Preview">
      <div className="bar">
        <h2>Preview</h2>
        <span className="grow row">{id && outdated && <span className="badge warn">Earlier code</span>}</span>
        <div className="segments" role="group" aria-label="Width">
          {WIDTHS.map((each) => (
            <IconButton
              key={each.label}
              label={each.label}
              icon={each.icon}
              aria-pressed={each.width === width}
              onClick={() => setWidth(each.width)}
            />
          ))}
        </div>
        <IconButton
          label="Dark preview"
          icon={Moon}
          aria-pressed={theme === "dark"}
          onClick={() => setTheme(theme === "dark" ? "light" : "dark")}
        />
        <IconButton label="Reload preview" icon={RotateCw} disabled={!id} onClick={reload} />
        <IconButton
          label="Stop preview"
          icon={CircleStop}
          disabled={!id}
          onClick={() => setOrder({ id, load: "stopped" })}
        />
      </div>
      {content()}
    </section>
  );
}
