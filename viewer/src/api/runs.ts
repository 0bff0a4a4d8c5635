/** Starting, following and steering runs. A run belongs to the server; a page only reads its log. */
import { queryOptions, skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useSyncExternalStore } from "react";
import { useLocation } from "wouter";
import { dropKept } from "../ui/kept";
import { answer, api, byRun, queries, Unreachable } from "./client";
import type { RunEvent, RunLog } from "./types";

const BATCH_MS = 50;
const POLL_MS = 2000;

export const runPath = (id: string) => `/runs/${id}`;

const logKey = (id: string | undefined) => ["log", id];
const knownLog = (id: string) => queries.getQueryData<RunLog>(logKey(id));
const knownEvents = (id: string) => knownLog(id)?.events ?? [];
const refresh = (id: string) => queries.invalidateQueries({ queryKey: logKey(id) });

/** Events are numbered from 1 without gaps, and the stream and a refetch may bring the same ones. */
function joined(known: RunEvent[], more: RunEvent[]) {
  const fresh = more.filter((event) => event.seq > known.length);
  return fresh.length ? known.concat(fresh) : known;
}

async function readLog(id: string): Promise<RunLog> {
  const params = { path: { run_id: id }, query: { after: knownEvents(id).length } };
  const log = await answer(api.GET("/gepa/runs/{run_id}/log", { params }));
  return { run: log.run, setup: log.setup ?? knownLog(id)!.setup, events: joined(knownEvents(id), log.events) };
}

const logQuery = (id: string | undefined) =>
  queryOptions({
    queryKey: logKey(id),
    queryFn: id ? () => readLog(id) : skipToken,
    structuralSharing: false,
    // A paused run may be stepped from a terminal, and a batch has no events of its own until it ends.
    refetchInterval: ({ state: { data, error } }) => {
      const waiting = data?.run.status === "paused" || (data?.run.kind === "batch" && data.run.status === "running");
      return waiting || error instanceof Unreachable ? POLL_MS : false;
    },
  });

function follow(id: string) {
  const source = new EventSource(`/gepa/runs/${id}/events?after=${knownEvents(id).length}`);
  let batch: RunEvent[] = [];
  let timer: number | undefined;

  function flush() {
    queries.setQueryData<RunLog>(logKey(id), (log) => log && { ...log, events: joined(log.events, batch) });
    batch = [];
    timer = undefined;
  }
  source.onmessage = (message) => {
    batch.push(JSON.parse(message.data));
    timer ??= window.setTimeout(flush, BATCH_MS);
  };
  // The stream ends when the run stops or the server goes away. The log tells which.
  source.onerror = () => void refresh(id);
  return () => {
    source.close();
    clearTimeout(timer);
  };
}

function watchVisibility(changed: () => void) {
  document.addEventListener("visibilitychange", changed);
  return () => document.removeEventListener("visibilitychange", changed);
}

/** A run with its stored events, and then its live ones. */
export function useRunLog(id: string | undefined) {
  const log = useQuery(logQuery(id));
  // A browser has six connections to a host for all its tabs, so hidden tabs give theirs back.
  const visible = useSyncExternalStore(watchVisibility, () => !document.hidden);
  const live = visible && !log.error && log.data?.run.status === "running" && log.data.run.kind !== "batch";
  useEffect(() => (id && live ? follow(id) : undefined), [id, live]);
  return log;
}

/** The id of the run that a request started. Its stream is dropped, since the run is followed by its address. */
export async function startedRun(request: Parameters<typeof answer<Response["body"]>>[0]) {
  await (await answer(request))!.cancel();
  return (await request).response.headers.get("Run-Id")!;
}

/** Starts a run and goes to its address. */
export function useStart<Options = void>(start: (options: Options) => Promise<string>) {
  const [, navigate] = useLocation();
  return useMutation({
    mutationFn: async (options: Options) => {
      const id = await start(options);
      await queries.prefetchQuery(logQuery(id));
      navigate(runPath(id));
    },
  });
}

export type Steering = "cancel" | "resume" | "step";

export const steer = (id: string, how: Steering) => answer(api.POST(`/gepa/runs/{run_id}/${how}`, byRun(id)));

export function useSteering() {
  return useMutation({
    mutationFn: ({ id, how }: { id: string; how: Steering }) => steer(id, how),
    onSettled: (_run, _error, { id }) => refresh(id),
  });
}

export const isResumable = (status: RunLog["run"]["status"]) =>
  ["paused", "interrupted", "cancelled", "error"].includes(status);

/** The addresses of the runs that this page has deleted, to which nothing should lead back. */
export const deletedPaths = new Set<string>();

export async function deleteRun({ id, kind }: RunLog["run"]) {
  const members = kind === "batch" ? (await answer(api.GET("/gepa/runs/{run_id}/members", byRun(id)))).runs : [];
  await answer(api.DELETE("/gepa/runs/{run_id}", byRun(id)));
  for (const gone of [id, ...members.map((run) => run.id)]) {
    deletedPaths.add(runPath(gone));
    dropKept(gone);
    queries.removeQueries({ queryKey: logKey(gone) });
  }
  for (const list of ["runs", "memory", "members", "trained"]) queries.removeQueries({ queryKey: [list] });
}
