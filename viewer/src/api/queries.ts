/** Queries that more than one view makes. */
import { skipToken, useQuery } from "@tanstack/react-query";
import { answer, api, queries } from "./client";
import type { ListedRun, Run } from "./types";

const IDS_AT_ONCE = 100;

export function useStatus() {
  return useQuery({
    queryKey: ["status"],
    queryFn: () => answer(api.GET("/gepa/status")),
    staleTime: 5000,
    refetchInterval: ({ state: { data, error } }) => (error || data?.starting || data?.needs_download ? 2000 : false),
  });
}

export function usePrompt(name: string, enabled = true) {
  return useQuery({
    queryKey: ["prompt", name],
    queryFn: () => answer(api.GET("/gepa/prompts/{name}", { params: { path: { name } } })),
    enabled,
  });
}

export const previewFacts = (ids: string[]) =>
  ids.length ? answer(api.GET("/gepa/previews", { params: { query: { ids } } })) : Promise.resolve({} as never);

export function usePreviewFacts(id: string | undefined) {
  return useQuery({
    queryKey: ["preview", id],
    queryFn: id ? () => previewFacts([id]) : skipToken,
    staleTime: Infinity,
  });
}

/** A run that found no error has `passed`, even if its code could not be run. Here such a run is told apart. */
export async function withOutcomes(runs: Run[]): Promise<ListedRun[]> {
  const ids = runs.filter((run) => run.status === "passed").map((run) => run.id);
  const unverified = await queries.fetchQuery({
    queryKey: ["unverified", ids],
    queryFn: async () => {
      const chunks = ids.flatMap((_, at) => (at % IDS_AT_ONCE ? [] : [ids.slice(at, at + IDS_AT_ONCE)]));
      const asked = chunks.map((some) => answer(api.GET("/gepa/unverified", { params: { query: { ids: some } } })));
      return (await Promise.all(asked)).flat();
    },
    staleTime: Infinity,
  });
  return runs.map((run) => (unverified.includes(run.id) ? { ...run, status: "unverified" } : run));
}
