// What a component may import when no project of the user's is given.
import fs from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const KIT = fileURLToPath(new URL("../kit", import.meta.url));

const PACKAGES = [
  "react",
  "react/jsx-runtime",
  "react/jsx-dev-runtime",
  "react-dom",
  "react-dom/client",
  "lucide-react",
  "recharts",
  "motion",
  "motion/react",
  "motion/react-client",
  "framer-motion",
  "date-fns",
  "date-fns/locale",
  "date-fns/constants",
  "clsx",
  "tailwind-merge",
  "class-variance-authority",
  "radix-ui",
  "cmdk",
  "sonner",
  "vaul",
  "react-day-picker",
  "embla-carousel-react",
  "input-otp",
  "react-hook-form",
  "@hookform/resolvers/zod",
  "zod",
  "zod/v4",
];

/** Barrels whose parts can also be imported one by one, as in `date-fns/format`. */
export const BUILT_IN_SUBPATHS = ["date-fns", "date-fns/locale"];

/** @type {Record<string, string>} */
const KIT_FOLDERS = { "components/ui": "@/components/ui", lib: "@/lib", hooks: "@/hooks", next: "next" };

/** @param {string} root */
export async function builtInEntries(root) {
  const radix = JSON.parse(await fs.readFile(path.join(root, "node_modules/radix-ui/package.json"), "utf8"));
  const primitives = Object.keys(radix.dependencies).filter((name) => name.startsWith("@radix-ui/react-"));
  const entries = [...PACKAGES, ...primitives].map((name) => [name, name]);
  for (const file of (await fs.readdir(KIT, { recursive: true })).sort()) {
    const { dir, name, ext } = path.parse(file);
    const prefix = KIT_FOLDERS[dir];
    if (prefix && /^\.tsx?$/.test(ext) && !name.endsWith(".d"))
      entries.push([`${prefix}/${name}`, path.join(KIT, file)]);
  }
  return Object.fromEntries(entries);
}
