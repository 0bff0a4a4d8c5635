// A limit on a compiler's processor time. Time spent paused, asleep or waiting for a busy machine is not the code's doing.
import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

// Most work is done by then, and is never measured.
const FIRST_LOOK_MS = 200;
const LINUX_TICKS_PER_SECOND = 100;

/**
 * The work's result, or null once it has taken `seconds` both by the clock and by `processorSeconds`.
 * @template T
 * @param {number} seconds
 * @param {() => number | Promise<number>} processorSeconds
 * @param {Promise<T>} work
 * @returns {Promise<T | null>}
 */
export function withinProcessorTime(seconds, processorSeconds, work) {
  const done = new AbortController();
  async function runOut() {
    await sleep(FIRST_LOOK_MS, null, done);
    const limit = (await processorSeconds()) + seconds;
    for (let left = seconds; left > 0; left = limit - (await processorSeconds())) await sleep(Math.max(left * 1000, FIRST_LOOK_MS), null, done);
    return null;
  }
  return Promise.race([work, runOut()]).finally(() => done.abort());
}

export function ownProcessorSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** @param {import("node:child_process").ChildProcess} child */
export async function processorSecondsOf({ pid }) {
  if (process.platform === "linux") {
    const fields = (await readFile(`/proc/${pid}/stat`, "utf8")).replace(/^.*\) /s, "").split(" ");
    return (Number(fields[11]) + Number(fields[12])) / LINUX_TICKS_PER_SECOND;
  }
  const { stdout } = await promisify(execFile)("/bin/ps", ["-o", "time=", "-p", String(pid)]);
  return stdout.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
}
