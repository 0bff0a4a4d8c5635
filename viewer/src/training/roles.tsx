/** The part that a candidate plays, told by colour and by shape. */
import { symbol, symbolCircle, symbolDiamond, symbolSquare, symbolTimes, symbolTriangle } from "d3-shape";
import type { Api } from "../api/types";

export const ROLES = {
  seed: { label: "Root", path: symbol(symbolDiamond, 110)()! },
  front: { label: "Pareto front", path: symbol(symbolCircle, 130)()! },
  dominated: { label: "Dominated", path: symbol(symbolSquare, 100)()! },
  trial: { label: "On trial", path: symbol(symbolTriangle, 70)()! },
  rejected: { label: "Rejected", path: symbol(symbolTimes, 80)()! },
};
export type Role = keyof typeof ROLES;

export function roleOf({ id, status }: Api["Candidate"], selection: Api["Selected"] | undefined): Role {
  if (status === "seed") return "seed";
  if (status === "rejected" || status === "dropped") return "rejected";
  if (selection?.front.includes(id)) return "front";
  return standingOf(id, selection) ? "dominated" : "trial";
}

export const standingOf = (id: string, selection: Api["Selected"] | undefined) =>
  selection?.pool.find((member) => member.id === id);

export function Mark({ of }: { of: Role }) {
  return (
    <svg className="mark" viewBox="-10 -10 20 20" aria-hidden>
      <path className={`role-${of}`} d={ROLES[of].path} />
    </svg>
  );
}

export function Legend() {
  return (
    <ul className="legend" aria-label="Legend">
      {(Object.keys(ROLES) as Role[]).map((role) => (
        <li key={role}>
          <Mark of={role} /> {ROLES[role].label}
        </li>
      ))}
    </ul>
  );
}
