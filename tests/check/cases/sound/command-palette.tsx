import { useEffect, useState } from "react";
import { Calendar, Settings, Smile } from "lucide-react";
import {
  CommandDialog,
  CommandEmpty,
  CommandGroup,
  CommandInput,
  CommandItem,
  CommandList,
  CommandShortcut,
} from "@/components/ui/command";
import { toast } from "sonner";
import { Toaster } from "@/components/ui/sonner";
const items = [
  { label: "Calendar", Icon: Calendar },
  { label: "Emoji", Icon: Smile },
  { label: "Settings", Icon: Settings },
];
export default function Palette() {
  const [open, setOpen] = useState(false);
  useEffect(() => {
    const down = (e: KeyboardEvent) => {
      if (e.key === "k" && (e.metaKey || e.ctrlKey)) {
        e.preventDefault();
        setOpen((o) => !o);
      }
    };
    document.addEventListener("keydown", down);
    return () => document.removeEventListener("keydown", down);
  }, []);
  return (
    <>
      <button onClick={() => setOpen(true)} className="m-8 text-sm text-muted-foreground">
        Search <kbd className="pointer-events-none select-none rounded border bg-muted px-1.5 text-[10px]">⌘K</kbd>
      </button>
      <CommandDialog open={open} onOpenChange={setOpen}>
        <CommandInput placeholder="Type a command..." />
        <CommandList>
          <CommandEmpty>No results.</CommandEmpty>
          <CommandGroup heading="Suggestions">
            {items.map(({ label, Icon }) => (
              <CommandItem
                key={label}
                onSelect={() => {
                  setOpen(false);
                  toast.promise(new Promise((r) => setTimeout(r, 500)), {
                    loading: "Opening…",
                    success: `${label} opened`,
                  });
                }}
              >
                <Icon />
                {label}
                <CommandShortcut>↵</CommandShortcut>
              </CommandItem>
            ))}
          </CommandGroup>
        </CommandList>
      </CommandDialog>
      <Toaster richColors position="top-center" />
    </>
  );
}
