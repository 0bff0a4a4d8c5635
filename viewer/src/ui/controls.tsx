import { useMutation } from "@tanstack/react-query";
import { Check, ChevronLeft, ChevronRight, Copy, X, type LucideIcon } from "lucide-react";
import { useId, useRef, useState, type ComponentProps, type KeyboardEvent, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { beginCooldown, useCooling } from "./cooldown";
import { number } from "./format";
import { Problem } from "./states";

type ButtonProps = ComponentProps<"button">;

export function IconButton({ label, icon: Icon, ...rest }: { label: string; icon: LucideIcon } & ButtonProps) {
  return (
    <button type="button" className="quiet icon" aria-label={label} title={label} {...rest}>
      <Icon aria-hidden />
    </button>
  );
}

type ActionProps = { off?: boolean } & ButtonProps;

/** A button that, unlike a disabled one, keeps the keyboard's focus while it cannot be used. */
function Button({ off, onClick, ...rest }: ActionProps) {
  return <button type="button" aria-disabled={off} onClick={off ? undefined : onClick} {...rest} />;
}

/** A button that spends or changes something. A double click counts once, however slow the system lets it be. */
export function Action({ off, onClick, ...rest }: ActionProps) {
  const cooling = useCooling();
  return (
    <button
      type="button"
      aria-disabled={off || cooling}
      data-cooling={(cooling && !off) || undefined}
      onClick={(event) => (off || event.detail > 1 || !beginCooldown() ? event.preventDefault() : onClick?.(event))}
      {...rest}
    />
  );
}

/** The browser reports no change when a file is chosen again, so the field is emptied each time. */
export function FileInput({ onFile, ...input }: { onFile: (file: File) => void } & ComponentProps<"input">) {
  return (
    <input
      type="file"
      onChange={({ target }) => {
        if (target.files?.[0]) onFile(target.files[0]);
        target.value = "";
      }}
      {...input}
    />
  );
}

export function CopyButton({ label, text }: { label: string; text: string }) {
  const copy = useMutation({
    mutationFn: async () => navigator.clipboard.writeText(text),
    onSettled: () => void setTimeout(() => copy.reset(), 2000),
  });
  const icon = copy.isSuccess ? Check : copy.isError ? X : Copy;
  return (
    <>
      <span role="status" className={copy.isError ? "muted small" : "unseen"}>
        {copy.isSuccess && "Copied"}
        {copy.isError && "The browser refused the clipboard"}
      </span>
      <IconButton label={label} icon={icon} disabled={!text} onClick={() => copy.mutate()} />
    </>
  );
}

export function Field({ label, children }: { label: string; children: (id: string) => ReactNode }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children(id)}
    </div>
  );
}

type TabsProps<Name> = {
  label: string;
  names: readonly Name[];
  current: Name;
  panelId: string;
  onPick: (name: Name) => void;
};

export function Tabs<Name extends string>({ label, names, current, panelId, onPick }: TabsProps<Name>) {
  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const next = (names.indexOf(current) + step + names.length) % names.length;
    onPick(names[next]!);
    (event.currentTarget.parentElement!.children[next] as HTMLElement).focus();
  }
  return (
    <div role="tablist" aria-label={label} className="tabs">
      {names.map((name) => (
        <button
          key={name}
          role="tab"
          aria-selected={name === current}
          aria-controls={panelId}
          tabIndex={name === current ? 0 : -1}
          onClick={() => onPick(name)}
          onKeyDown={onKeyDown}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

type PagerProps = { page: number; size: number; total: number; onPage: (page: number) => void };

/** For lists that start with the newest. Pages count from 0. */
export function Pager({ page, size, total, onPage }: PagerProps) {
  if (total <= size) return null;
  const end = Math.min((page + 1) * size, total);
  return (
    <div className="row pager">
      <span className="muted figures">
        {number(page * size + 1)}–{number(end)} of {number(total)}
      </span>
      <Button className="quiet icon" aria-label="Newer" title="Newer" off={page === 0} onClick={() => onPage(page - 1)}>
        <ChevronLeft aria-hidden />
      </Button>
      <Button
        className="quiet icon"
        aria-label="Older"
        title="Older"
        off={end === total}
        onClick={() => onPage(page + 1)}
      >
        <ChevronRight aria-hidden />
      </Button>
    </div>
  );
}

type ConfirmProps = { question: string; detail: ReactNode; verb: string; act: () => Promise<unknown> } & ActionProps;

/** A button that asks before it acts. */
export function Confirm({ question, detail, verb, act, ...button }: ConfirmProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [open, setOpen] = useState(false);
  const close = () => dialog.current?.close();
  const action = useMutation({ mutationFn: act, onSuccess: close });
  return (
    <>
      <Action
        {...button}
        onClick={(event) => {
          button.onClick?.(event);
          flushSync(() => setOpen(true));
          dialog.current?.showModal();
        }}
      />
      {open && (
        <dialog
          ref={dialog}
          className="card"
          aria-label={question}
          onClose={() => {
            setOpen(false);
            action.reset();
          }}
        >
          <div className="stack">
            <h2>{question}</h2>
            <div className="muted stack tight">{detail}</div>
            <Problem error={action.error} />
            <div className="row end">
              <Action onClick={close}>Cancel</Action>
              <Action className="primary" off={action.isPending} onClick={() => action.mutate()}>
                {verb}
              </Action>
            </div>
          </div>
        </dialog>
      )}
    </>
  );
}
