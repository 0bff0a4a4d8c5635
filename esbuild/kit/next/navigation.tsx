import { useMemo } from "react";
import { go, navigate, params, useAddress } from "../internal/router";

type NavigateOptions = { scroll?: boolean; transitionTypes?: string[] };
type Params = Record<string, string | string[] | undefined>;

type Router = {
  push(href: string, options?: NavigateOptions): void;
  replace(href: string, options?: NavigateOptions): void;
  prefetch(href: string, options?: { kind?: string; onInvalidate?: () => void }): void;
  back(): void;
  forward(): void;
  refresh(): void;
  bfcacheId: string;
};

const router: Router = {
  push: (href) => navigate(href),
  replace: (href) => navigate(href, { replace: true }),
  back: () => go(-1),
  forward: () => go(1),
  prefetch() {},
  refresh() {},
  bfcacheId: "preview",
};

export function useRouter(): Router {
  return router;
}

export function usePathname(): string {
  return useAddress("pathname");
}

function refuseChange(): never {
  throw new Error("The result of useSearchParams() is read-only. Copy it with new URLSearchParams(params) first.");
}

export class ReadonlyURLSearchParams extends URLSearchParams {
  override append: () => void = refuseChange;
  override delete: () => void = refuseChange;
  override set: () => void = refuseChange;
  override sort: () => void = refuseChange;
}

export function useSearchParams(): ReadonlyURLSearchParams {
  const search = useAddress("search");
  return useMemo(() => new ReadonlyURLSearchParams(search), [search]);
}

export function useParams<T extends Params = Params>(): T {
  return params as T;
}

export function useSelectedLayoutSegments(_parallelRouteKey?: string): string[] {
  return usePathname().split("/").filter(Boolean);
}

export function useSelectedLayoutSegment(parallelRouteKey?: string): string | null {
  return useSelectedLayoutSegments(parallelRouteKey)[0] ?? null;
}

export const RedirectType = { push: "push", replace: "replace" } as const;
export type RedirectType = keyof typeof RedirectType;

// As in Next.js these throw, so that the code after them does not run, and a digest tells them from a crash.
const leaving = (digest: string, message: string) => Object.assign(new Error(message), { digest });

export function redirect(url: string, _type?: RedirectType): never {
  throw leaving(
    "NEXT_REDIRECT",
    `redirect("${url}") leaves the component, and a preview has no other page. Use useRouter().push().`,
  );
}

export const permanentRedirect: typeof redirect = redirect;

export function notFound(): never {
  throw leaving(
    "NEXT_NOT_FOUND",
    "notFound() was called, so the component shows nothing. A preview has no route parameters.",
  );
}
