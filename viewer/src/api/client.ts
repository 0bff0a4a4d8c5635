import { QueryClient } from "@tanstack/react-query";
import createClient from "openapi-fetch";
import type { paths } from "./schema";
import type { Api } from "./types";

export const api = createClient<paths>();

// The server is usually on this machine, so the browser's being offline is no reason to hold requests back.
export const queries = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
});

export class Unreachable extends Error {
  override message = "The server does not answer. If it has stopped, start it again: nothing is lost.";
}

/** A request's data. A refusal is thrown with the server's own words. */
export async function answer<Data>(request: Promise<{ data?: Data; error?: unknown; response: Response }>) {
  const { data, error, response } = await request.catch((cause: unknown) => {
    throw cause instanceof TypeError ? new Unreachable() : cause;
  });
  if (response.ok) return data as Data;
  if (response.status === 401) throw new Error("You are logged out. Reload the page to log in.");
  const problem = error as Partial<Api["Problem"]> | undefined;
  throw new Error(
    problem?.summary ?? problem?.detail ?? `The server answered ${response.status}. Its log has the cause.`,
  );
}

export const byRun = (id: string) => ({ params: { path: { run_id: id } } });
