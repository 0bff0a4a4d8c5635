// A story in the Component Story Format, versions 2 and 3, as a component.
import { load } from "../modules";

export function storyComponent(stories: Record<string, any>, name: string): { Story: unknown; handlers: unknown[] } {
  const { createElement, useState } = load("react");
  const [meta = {}, story] = [stories.default, stories[name]];
  const render =
    (typeof story === "function" ? story : story.render) ??
    meta.render ??
    ((args: object) => createElement(meta.component, args));
  const parameters = { ...meta.parameters, ...story.parameters };
  const context = { args: { ...meta.args, ...story.args }, parameters, globals: {}, name };
  let Story: (props: any) => unknown = ({ args }) => render(useState({ ...context.args, ...args })[0], context);
  for (const decorate of [story.decorators ?? [], meta.decorators ?? []].flat()) {
    const Inner = Story;
    const Decorated = (props: object) => createElement(Inner, props);
    Story = () => decorate(Decorated, context);
  }
  return { Story, handlers: Object.values(parameters.msw?.handlers ?? parameters.msw ?? {}).flat() };
}
