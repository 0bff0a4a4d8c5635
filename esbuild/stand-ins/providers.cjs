// The providers that an app has at its root, for the libraries that need no set-up beyond an empty one.
const { createElement, useEffect } = require("react");

/** @typedef {(library: any, children: import("react").ReactNode) => import("react").ReactNode} Wrap */

// There is a page to go back to.
const HISTORY = { initialEntries: ["/", "/"], initialIndex: 1 };

/** The component stays when it navigates. This change to the page shows that its button did something. */
const markNavigation = () => void document.documentElement.toggleAttribute("data-navigated");

/** @type {Wrap} */
function inReactRouter({ MemoryRouter, useLocation }, children) {
  const Marker = () => (useEffect(markNavigation, [useLocation()]), null);
  // Version 6 warns of each flag that is not set.
  const future = { v7_startTransition: false, v7_relativeSplatPath: false };
  return createElement(MemoryRouter, { ...HISTORY, future }, createElement(Marker), children);
}

/** @type {Wrap} */
function inTanStackRouter({ RouterContextProvider, createMemoryHistory, createRootRoute, createRouter }, children) {
  const history = createMemoryHistory(HISTORY);
  history.subscribe(markNavigation);
  // The usual RouterProvider has an error boundary, which would hide a crash.
  return createElement(RouterContextProvider, { router: createRouter({ routeTree: createRootRoute(), history }) }, children);
}

/** @type {Record<string, Wrap>} */
const WRAPS = {
  "react-router": inReactRouter,
  "react-router-dom": inReactRouter,
  "@tanstack/react-router": inTanStackRouter,
  "@tanstack/react-query": ({ QueryClient, QueryClientProvider }, children) =>
    createElement(QueryClientProvider, { client: new QueryClient() }, children),
};

/**
 * The exports of a module that shows the component in the providers of these packages.
 * @param {any} component
 * @param {string[]} packages
 */
module.exports = (component, packages) => {
  if (typeof component !== "function" && !component?.$$typeof) return { default: component };
  /** @type {import("react").ReactNode} */
  let element = createElement(component);
  // Routers cannot be nested, and react-router-dom's is react-router's.
  for (const [wrap, name] of new Map(packages.map((name) => [WRAPS[name], name]))) element = wrap(require(name), element);
  return { default: () => element };
};
