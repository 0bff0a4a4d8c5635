import { useState } from "react";
import { ChevronRight, File, Folder } from "lucide-react";
import { AnimatePresence, motion } from "motion/react";
import clsx from "clsx";
type Node = { name: string; children?: Node[] };
const tree: Node = {
  name: "src",
  children: [
    { name: "app", children: [{ name: "page.tsx" }, { name: "api", children: [{ name: "route.ts" }] }] },
    { name: "index.css" },
  ],
};
function Item({ node, depth = 0 }: { node: Node; depth?: number }) {
  const [open, setOpen] = useState(depth === 0);
  return (
    <li>
      <button
        onClick={() => setOpen(!open)}
        style={{ paddingLeft: depth * 16 }}
        className="flex items-center gap-1.5 py-1"
      >
        {node.children && <ChevronRight className={clsx("size-4 transition", open && "rotate-90")} />}
        {node.children ? <Folder className="size-4 fill-sky-500" /> : <File className="size-4" />}
        {node.name}
      </button>
      <AnimatePresence initial={false}>
        {open && node.children && (
          <motion.ul
            initial={{ height: 0 }}
            animate={{ height: "auto" }}
            exit={{ height: 0 }}
            transition={{ type: "spring", bounce: 0, duration: 0.3 }}
            className="overflow-hidden"
          >
            {node.children.map((c) => (
              <Item key={c.name} node={c} depth={depth + 1} />
            ))}
          </motion.ul>
        )}
      </AnimatePresence>
    </li>
  );
}
export default function FileTree() {
  return (
    <ul className="p-4">
      <Item node={tree} />
    </ul>
  );
}
