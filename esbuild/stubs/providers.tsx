// The providers that an app has at its root, for the libraries that need no set-up beyond an empty one.
import { type ReactNode, useEffect } from "react";

type Wrap = (library: any, children: ReactNode) => ReactNode;

// There is a page to go back to.
const HISTORY = { initialEntries: ["/", "/"], initialIndex: 1 };

/** The component stays when it navigates. This change to the page shows that its button did something. */
const markNavigation = () => void document.documentElement.toggleAttribute("data-navigated");

function Marker({ useLocation }: { useLocation(): unknown }) {
  const location = useLocation();
  useEffect(markNavigation, [location]);
  return null;
}

const inReactRouter: Wrap = ({ MemoryRouter, useLocation }, children) => (
  // Version 6 warns of each flag that is not set.
  <MemoryRouter {...HISTORY} future={{ v7_startTransition: false, v7_relativeSplatPath: false }}>
    <Marker useLocation={useLocation} />
    {children}
  </MemoryRouter>
);

const inTanStackRouter: Wrap = (library, children) => {
  const history = library.createMemoryHistory(HISTORY);
  history.subscribe(markNavigation);
  const router = library.createRouter({ routeTree: library.createRootRoute(), history });
  // The usual RouterProvider has an error boundary, which would hide a crash.
  return <library.RouterContextProvider router={router}>{children}</library.RouterContextProvider>;
};

const WRAPS: Record<string, Wrap> = {
  "react-router": inReactRouter,
  "react-router-dom": inReactRouter,
  "@tanstack/react-router": inTanStackRouter,
  "@tanstack/react-query": ({ QueryClient, QueryClientProvider }, children) => (
    <QueryClientProvider client={new QueryClient()}>{children}</QueryClientProvider>
  ),
};

/** `libraries` has each package by its name. What is no component is left as it is. */
export function inProviders(Component: any, libraries: Record<string, unknown>) {
  if (typeof Component !== "function" && !Component?.$$typeof) return Component;
  let element: ReactNode = <Component />;
  // Routers cannot be nested, and react-router-dom's is react-router's.
  const wraps = new Map(Object.entries(libraries).map(([name, library]) => [WRAPS[name], library]));
  for (const [wrap, library] of wraps) element = wrap(library, element);
  return () => element;
}
