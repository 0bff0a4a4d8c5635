/** Queries that more than one view makes. */
import { useQuery } from "@tanstack/react-query";
import { answer, api } from "./client";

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
