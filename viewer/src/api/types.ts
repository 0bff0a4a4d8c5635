import type { components } from "./schema";

export type Api = components["schemas"];
export type RunLog = Api["RunLog"];
export type RunEvent = RunLog["events"][number];
export type Run = Api["Run"];
export type Status = Run["status"] | "unverified";
export type ListedRun = Omit<Run, "status"> & { status: Status };
