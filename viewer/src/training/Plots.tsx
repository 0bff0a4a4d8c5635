import { memo, useState } from "react";
import { CartesianGrid, Line, LineChart, Scatter, ScatterChart, Tooltip, XAxis, YAxis } from "recharts";
import type { Api } from "../api/types";
import { number, percent, words } from "../ui/format";
import { sameItems } from "./progress";
import { ROLES, standingOf, type Role } from "./roles";

type Props = { selections: Api["Selected"][]; costs: string[]; onPick: (id: string) => void };

const SEED = "c0";
const CHART = { responsive: true, className: "chart", margin: { top: 10, right: 18, bottom: 0, left: 0 } };
const AXIS = { type: "number", tickLine: false, axisLine: false } as const;
const Y_AXIS = { ...AXIS, width: 46 };
const xAxis = (name: string) => ({ ...AXIS, height: 36, label: { value: name, position: "insideBottom" as const } });
const SHARES = { domain: [0, 1], ticks: [0, 0.5, 1], tickFormatter: percent };
const AMOUNTS = { domain: ["auto", "auto"], tickCount: 3, tickFormatter: number };

export const Plots = memo(function Plots({ selections, costs, onPick }: Props) {
  return (
    <>
      <ScorePlot selections={selections} />
      <FrontPlot selection={selections.at(-1)!} costs={costs} onPick={onPick} />
    </>
  );
}, sameItems);

function ScorePlot({ selections }: Pick<Props, "selections">) {
  const data = [
    { rollouts: 0, score: standingOf(SEED, selections[0])?.score },
    ...selections.map((each) => ({ rollouts: each.spent.rollouts, score: standingOf(each.best, each)?.score })),
  ];
  return (
    <figure>
      <figcaption className="caption">Best estimate against rollouts</figcaption>
      <LineChart {...CHART} data={data} title="Best training score against rollouts">
        <CartesianGrid vertical={false} />
        <XAxis {...xAxis("rollouts")} dataKey="rollouts" allowDecimals={false} />
        <YAxis {...Y_AXIS} {...SHARES} />
        <Tooltip
          isAnimationActive={false}
          separator=": "
          formatter={(score) => percent(Number(score))}
          labelFormatter={(rollouts) => `${rollouts} rollouts`}
        />
        <Line
          dataKey="score"
          type="stepAfter"
          stroke="var(--accent)"
          strokeWidth={2}
          dot={data.length < 30 && { r: 2.5, fill: "var(--accent)" }}
          isAnimationActive={false}
        />
      </LineChart>
    </figure>
  );
}

type Point = { id: string; role: Role; x: number; y: number };

function FrontPlot({ selection, costs, onPick }: { selection: Api["Selected"] } & Omit<Props, "selections">) {
  // Without two objectives, the score and the rollouts behind it stand in.
  const measures = (member: Api["Standing"]): Record<string, number | null> => ({
    ...member.objectives,
    score: member.score,
    rollouts: member.rollouts,
  });
  const objectives = [...new Set(selection.pool.flatMap((member) => Object.keys(member.objectives)))];
  const [yName = "score", ...others] = objectives;
  const [chosen, setChosen] = useState<string>();
  const xName = chosen ?? others[0] ?? "rollouts";
  const named = (name: string) => words(name) + (costs.includes(name) ? " (less is better)" : "");

  // A cost is an amount, even while it is 0 or 1.
  const scaleOf = (name: string, values: number[]) =>
    !costs.includes(name) && name !== "rollouts" && values.every((value) => value >= 0 && value <= 1)
      ? SHARES
      : AMOUNTS;

  const points = selection.pool.flatMap((member): Point[] => {
    const { [xName]: x, [yName]: y } = measures(member);
    const role = member.id === SEED ? "seed" : selection.front.includes(member.id) ? "front" : "dominated";
    return x == null || y == null ? [] : [{ id: member.id, role, x, y }];
  });
  // Later points are drawn on top.
  points.sort((one, other) => Number(one.role !== "dominated") - Number(other.role !== "dominated"));

  return (
    <figure>
      <figcaption className="caption row">
        <span className="clip grow">
          Front: {named(yName)} against {others.length < 2 && words(xName)}
        </span>
        {others.length > 1 && (
          <select aria-label="Objective across" value={xName} onChange={(event) => setChosen(event.target.value)}>
            {others.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
      </figcaption>
      <ScatterChart {...CHART} title="The objectives' front">
        <CartesianGrid />
        <XAxis
          {...xAxis(named(xName))}
          dataKey="x"
          {...scaleOf(
            xName,
            points.map(({ x }) => x),
          )}
          padding={{ left: 10, right: 10 }}
        />
        <YAxis
          {...Y_AXIS}
          dataKey="y"
          {...scaleOf(
            yName,
            points.map(({ y }) => y),
          )}
          padding={{ top: 6, bottom: 10 }}
        />
        <Tooltip
          isAnimationActive={false}
          content={({ payload }) => {
            const point: Point | undefined = payload[0]?.payload;
            return (
              point && (
                <p className="recharts-default-tooltip">{`${point.id}: ${words(yName)} ${number(point.y)}, ${words(xName)} ${number(point.x)}`}</p>
              )
            );
          }}
        />
        <Scatter
          data={points}
          isAnimationActive={false}
          onClick={({ payload }) => onPick(payload.id)}
          shape={({ cx, cy, payload }) => (
            <path
              className={`role-${payload.role}`}
              transform={`translate(${cx} ${cy}) scale(0.8)`}
              d={ROLES[payload.role as Role].path}
            />
          )}
        />
      </ScatterChart>
    </figure>
  );
}
