// The long-lived page of a tab. It holds one sandboxed frame at a time, and passes commands to it.
// The frame's origin is opaque, so the code in it can reach nothing here and can store nothing.
import { mark, stack, unmark } from "./layout/marks";

let frame: HTMLIFrameElement | undefined;
let port: MessagePort | undefined;
let replies: unknown[] = [];
let wake = () => {};
let left = false;

const LEFT = JSON.stringify({ left: true });

function answer(reply: unknown): void {
  replies.push(reply);
  wake();
}

function close(): void {
  unmark();
  port?.close();
  frame?.remove();
}

function open(): Promise<void> {
  close();
  left = false;
  replies = [];
  const opened = (frame = document.createElement("iframe"));
  opened.sandbox.add("allow-scripts", "allow-forms");
  opened.src = "/";
  // It is off the screen but for the screenshot. The browser then lays it out when asked, and never draws it.
  opened.style.cssText = "position:fixed;top:200%;left:0;width:100%;height:100%;border:0";
  document.body.append(opened);
  return new Promise((resolve) => {
    opened.onload = () => {
      const channel = new MessageChannel();
      port = channel.port1;
      port.onmessage = (event) => answer(event.data);
      opened.contentWindow!.postMessage(null, "*", [channel.port2]);
      opened.focus();
      opened.onload = () => {
        left = true;
        answer(LEFT);
      };
      resolve();
    };
  });
}

function call(command: string, given: unknown): Promise<unknown> {
  if (left) answer(LEFT);
  else port!.postMessage([command, given]);
  return next();
}

/** A long command gives signs of life before its result. */
async function next(): Promise<unknown> {
  if (!replies.length) await new Promise<void>((resolve) => (wake = resolve));
  return replies.shift();
}

/** The browser starts to draw the frame only once it has noticed that it is on the screen. */
function show(): Promise<void> {
  frame!.style.top = "0";
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(() => resolve(observer.disconnect()));
    observer.observe(frame!);
  });
}

function hide(): void {
  frame!.style.top = "200%";
  unmark();
}

function setWidth(width: number | null): void {
  frame!.style.width = width ? `${width}px` : "100%";
  frame!.getBoundingClientRect();
}

Object.assign(window, {
  host: { open, call, next, show, hide, setWidth, stack, mark: (marks: any) => mark(frame!, marks) },
});
