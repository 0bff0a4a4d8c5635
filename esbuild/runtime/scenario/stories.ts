// A story in the Component Story Format, versions 2 and 3, as a component.
import { load } from "../modules";
import { run } from "./run";

const matches = (name: string, names: string[] | RegExp) =>
  Array.isArray(names) ? names.includes(name) : Boolean(name.match(names));

/** Not every export is a story, and one with loaders needs Storybook itself. */
export function canRun({ default: meta = {}, ...stories }: Record<string, any>, name: string): boolean {
  const isStory = matches(name, meta.includeStories ?? /./) && !matches(name, meta.excludeStories ?? []);
  return isStory && !meta.loaders && !stories[name].loaders;
}

export function storyComponent(stories: Record<string, any>, name: string): { Story: unknown; handlers: unknown[] } {
  const { createElement, useState } = load("react");
  const [meta = {}, story] = [stories.default, stories[name]];
  const render =
    (typeof story === "function" ? story : story.render) ??
    meta.render ??
    ((args: object) => createElement(meta.component, args));
  const parameters = { ...meta.parameters, ...story.parameters };
  const actions = Object.entries<any>({ ...meta.argTypes, ...story.argTypes }).filter(([, each]) => each?.action);
  const callbacks = Object.fromEntries(actions.map(([key]) => [key, () => run.onEffect()]));
  const context = { args: { ...callbacks, ...meta.args, ...story.args }, parameters, globals: {}, name };
  let Story: (props: any) => unknown = ({ args }) => render(useState({ ...context.args, ...args })[0], context);
  for (const decorate of [story.decorators ?? [], meta.decorators ?? []].flat()) {
    const Inner = Story;
    const Decorated = (props: object) => createElement(Inner, props);
    Story = () => decorate(Decorated, context);
  }
  return { Story, handlers: Object.values(parameters.msw?.handlers ?? parameters.msw ?? {}).flat() };
}
