import { createContext, useContext, useEffect, useState, type PropsWithChildren } from "react";
import { Moon, Sun, Monitor } from "lucide-react";
type Theme = "light" | "dark" | "system";
const ThemeContext = createContext<{ theme: Theme; setTheme: (t: Theme) => void } | undefined>(undefined);
export const useTheme = () => {
  const ctx = useContext(ThemeContext);
  if (!ctx) throw new Error("useTheme must be used within a ThemeProvider");
  return ctx;
};
export function ThemeProvider({ children }: PropsWithChildren) {
  const [theme, setTheme] = useState<Theme>(() => (localStorage.getItem("theme") as Theme) || "system");
  useEffect(() => {
    const mq = window.matchMedia("(prefers-color-scheme: dark)");
    const apply = () => {
      document.documentElement.classList.remove("light", "dark");
      document.documentElement.classList.add(theme === "system" ? (mq.matches ? "dark" : "light") : theme);
    };
    apply();
    localStorage.setItem("theme", theme);
    mq.addEventListener("change", apply);
    return () => mq.removeEventListener("change", apply);
  }, [theme]);
  return <ThemeContext value={{ theme, setTheme }}>{children}</ThemeContext>;
}
function Switcher() {
  const { theme, setTheme } = useTheme();
  return (
    <div role="radiogroup" aria-label="Theme" className="inline-flex rounded-full p-1 dark:bg-white/10">
      {(
        [
          ["light", Sun],
          ["dark", Moon],
          ["system", Monitor],
        ] as const
      ).map(([t, Icon]) => (
        <button
          key={t}
          role="radio"
          aria-checked={theme === t}
          aria-label={t}
          onClick={() => setTheme(t)}
          className="rounded-full p-2 aria-checked:bg-accent"
        >
          <Icon className="size-4" />
        </button>
      ))}
    </div>
  );
}
export default function App() {
  return (
    <ThemeProvider>
      <Switcher />
    </ThemeProvider>
  );
}
