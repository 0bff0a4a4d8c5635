// next/router, of the Pages Router, on the same history as next/link.
import { useMemo } from "react";
import { go, navigate, params, useAddress } from "../kit/internal/router";

type Address = string | { pathname?: string };

const hrefOf = (address: Address) => (typeof address === "string" ? address : (address.pathname ?? ""));

const router = {
  push: async (address: Address) => (navigate(hrefOf(address)), true),
  replace: async (address: Address) => (navigate(hrefOf(address), { replace: true }), true),
  back: () => go(-1),
  forward: () => go(1),
  reload() {},
  async prefetch() {},
  events: { on() {}, off() {}, emit() {} },
  isReady: true,
  isFallback: false,
  basePath: "",
};

export default router;

export function useRouter() {
  const pathname = useAddress("pathname");
  const search = useAddress("search");
  return useMemo(() => {
    const query = { ...Object.fromEntries(new URLSearchParams(search)), ...params };
    return { ...router, pathname, route: pathname, asPath: pathname + search, query };
  }, [pathname, search]);
}
