import { useMutation, useQuery } from "@tanstack/react-query";
import { Scale } from "lucide-react";
import { useState, type FormEvent } from "react";
import { Link, useLocation, useRoute } from "wouter";
import { answer, api, queries } from "../api/client";
import { usePrompt } from "../api/queries";
import { runPath, startedRun, useStart } from "../api/runs";
import type { Api } from "../api/types";
import { budgetOf, Rollouts } from "../training/Rollouts";
import { Action, CopyButton } from "../ui/controls";
import { count, moment } from "../ui/format";
import { useKept } from "../ui/kept";
import { Empty, Loading, Note, Problem } from "../ui/states";
import { History } from "./History";
import { Rules } from "./Rules";

export function PromptView() {
  const [, navigate] = useLocation();
  const name = useRoute("/prompt/:name")[1]?.name ?? "components";
  const { data: names = [] } = useQuery({ queryKey: ["prompts"], queryFn: () => answer(api.GET("/gepa/prompts")) });
  const { data, error, refetch } = usePrompt(name);
  return (
    <div className="page stack loose">
      <div className="row wrap">
        <h2 className="headline">Active prompt of</h2>
        <select
          aria-label="Experiment"
          value={name}
          onChange={(event) => navigate(`/prompt/${encodeURIComponent(event.target.value)}`)}
        >
          {[...new Set([...names, name])].map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
      </div>
      <Problem error={error} retry={refetch} />
      {data ? <ActivePrompt key={name} state={data} /> : !error && <Loading what="the prompt" />}
    </div>
  );
}

function ActivePrompt({ state }: { state: Api["PromptState"] }) {
  const { experiment, rules: activeRules, history, audit, notices } = state;
  const params = { path: { name: experiment } };
  const refresh = () => queries.invalidateQueries({ queryKey: ["prompt", experiment] });
  const pin = useMutation({
    mutationFn: (body: Api["Pin"]) => answer(api.POST("/gepa/prompts/{name}/pin", { params, body })),
    onSuccess: refresh,
  });

  const rollBack = useMutation({
    mutationFn: (undo: number) => answer(api.POST("/gepa/prompts/{name}/rollback", { params, body: { undo } })),
    onSettled: refresh,
  });

  const active = history.at(-1)!;
  // The audit may be of an earlier version, so a measurement holds only for a rule with the same words.
  const measured = new Map(audit?.rules.map((worth) => [worth.rule.text, worth]));
  const rules = activeRules.map((each) => ({ ...each, worth: measured.get(each.rule.text) }));
  const total = rules.reduce((sum, each) => sum + each.tokens, 0);

  return (
    <>
      <section className="stack" aria-label="Active rules">
        <div className="row wrap">
          <p className="muted grow">
            {count(rules.length, "rule")} · about {count(total, "token")} ·{" "}
            {audit ? (
              <Link href={runPath(audit.run_id)}>last measured {moment(audit.at)}</Link>
            ) : (
              "an audit measures what each rule is worth"
            )}
          </p>
          <CopyButton label="Copy the prompt" text={active.text} />
          {rules.length > 0 && <Audit experiment={experiment} />}
        </div>
        {notices.map((notice) => (
          <Note key={notice}>{notice}</Note>
        ))}
        {rules.length ? (
          <Rules
            rules={rules}
            onPin={(rule) => pin.mutate({ rule: rule.id, pinned: !rule.pinned })}
            onEdit={({ id }, text) =>
              answer(api.POST("/gepa/prompts/{name}/edit", { params, body: { rule: id, text } })).then(refresh)
            }
            onRemove={({ id }) =>
              answer(api.POST("/gepa/prompts/{name}/remove", { params, body: { rule: id } })).then(refresh)
            }
          />
        ) : (
          <Empty title="This prompt has no rules">Add one below, or train the experiment.</Empty>
        )}
        <NewRule experiment={experiment} onAdd={(rule, onSuccess) => pin.mutate({ rule }, { onSuccess })} />
        <Problem error={pin.error} />
      </section>
      <Problem error={rollBack.error} />
      <History
        key={active.version}
        history={history}
        rollBack={() => rollBack.mutateAsync(active.version)}
        restore={(version) =>
          answer(api.POST("/gepa/prompts/{name}/restore", { params, body: { version } })).then(refresh)
        }
      />
    </>
  );
}

function Audit({ experiment }: { experiment: string }) {
  const [rollouts, setRollouts] = useState("300");
  const start = useStart(() => {
    const request = { params: { path: { name: experiment } }, body: { budget: budgetOf(rollouts) } };
    return startedRun(api.POST("/gepa/prompts/{name}/audit", { ...request, parseAs: "stream" }));
  });
  return (
    <>
      <Rollouts value={rollouts} onChange={setRollouts} />
      <Action off={start.isPending} onClick={() => start.mutate()}>
        <Scale aria-hidden /> Audit
      </Action>
      <Problem error={start.error} />
    </>
  );
}

function NewRule({ experiment, onAdd }: { experiment: string; onAdd: (rule: string, added: () => void) => void }) {
  const [rule, setRule] = useKept(`new rule:${experiment}`, "");
  function submit(event: FormEvent) {
    event.preventDefault();
    onAdd(rule, () => setRule(""));
  }
  return (
    <form className="row" onSubmit={submit}>
      <input
        className="grow"
        aria-label="New rule"
        required
        placeholder="A rule of your own, which stays pinned"
        value={rule}
        onChange={(event) => setRule(event.target.value)}
      />
      <button>Add rule</button>
    </form>
  );
}
