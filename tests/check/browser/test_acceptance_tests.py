"""Steps that give props and answers, and that expect more than a text."""

import pytest

from gridweave.check.steps import tests_in as named_tests_in
from gridweave.experiments.step_files import parse_acceptance
from tests.support.projects import Project

BASKET = """import { useState } from "react";

type Item = { id: string; name: string; price: number; added: Date; tags: string[] };
type Props = { items: Item[]; title?: string;
  onRemove?: (id: string, left: number) => void; onOrder(order: { note: string; gift: boolean }): void };

export default function Basket({ items, title = "Basket", onRemove, onOrder }: Props) {
  const [note, setNote] = useState(""), [gift, setGift] = useState(false), [isSorted, setSorted] = useState(false);
  const shown = isSorted ? [...items].sort((a, b) => a.price - b.price) : items;
  return (
    <form onSubmit={(event) => (event.preventDefault(), onOrder({ note, gift }), setNote(""))}>
      <h1>{title}</h1>
      <button type="button" aria-pressed={isSorted} onClick={() => setSorted(!isSorted)}>Cheapest first</button>
      {shown.map((item) => (
        <p key={item.id}>
          {item.name}: ${item.price}, day {item.added.getDate()}, {item.tags.length} tags
          {onRemove && <button type="button" aria-label={`Remove ${item.name}`}
            onClick={() => onRemove(item.id, items.length - 1)}>×</button>}
        </p>
      ))}
      <input aria-label="Note" value={note} onChange={(event) => setNote(event.target.value)} />
      <label><input type="checkbox" checked={gift} onChange={() => setGift(!gift)} /> Gift</label>
      <button disabled={!items.length}>Order</button>
    </form>
  );
}
"""
ITEMS = "props: {items: [{id: 1, name: Tea, price: 9, added: 2026-03-14}, {id: 2, name: Jam, price: 4}]}"

PEOPLE = """import { useEffect, useState } from "react";

export default function People() {
  const [people, setPeople] = useState<{ name: string }[] | "failed">();
  const [page, setPage] = useState(1), [age, setAge] = useState(0);
  useEffect(() => {
    fetch(`/api/people?size=9&page=${page}`)
      .then((got) => (got.ok ? got.json() : "failed")).then(setPeople, () => setPeople("failed"));
  }, [page]);
  useEffect(() => { const timer = setTimeout(() => setAge(age + 1), 1000); return () => clearTimeout(timer); }, [age]);
  if (!people) return <p>Loading</p>;
  if (people === "failed") return <p>Could not load</p>;
  const invite = () =>
    fetch("/api/invites", { method: "POST", body: JSON.stringify({ page, all: true }) }).catch(() => {});
  return (
    <div>
      {people.map((each, at) => <p key={at}>{each.name}</p>)}{age >= 20 && <p>Stale</p>}
      <button onClick={() => setPage(page + 1)}>Next</button><button onClick={invite}>Invite</button>
    </div>
  );
}
"""


async def outcomes(checker, code, cases):
    """For each list of steps, what it proves or how it fails."""
    text = "".join(f"- {{name: case {number}, steps: [{steps}]}}\n" for number, steps in enumerate(cases))
    tests = [each.model_copy(update={"id": each.name}) for each in named_tests_in(parse_acceptance(text, "tests"))]
    verdict = (await checker.check_reply(code, accept=tests)).verdict
    assert verdict.certain_errors == []
    assert len(verdict.errors) == sum(bool(each.failure) for each in verdict.tests)
    return [each.proves or each.failure.partition("failed: ")[2].partition("; the page")[0] for each in verdict.tests]


async def test_props_callbacks_counts_orders_and_states(checker):
    cases = {
        f"{ITEMS}, see: Basket, see: 'Tea 9 day 14', count: {{of: Remove, is: 2}}, order: [Tea, Jam]": "rendering",
        f"{ITEMS}, click: Cheapest, checked: Cheapest, order: [Jam, $9]": "behaviour",
        f"{ITEMS}, click: Remove Jam, called: {{prop: onRemove, with: [2, 1], times: 1}},"
        " not_called: onOrder": "behaviour",
        f"{ITEMS}, fill: {{field: Note, with: Hi}}, click: Gift, click: Order, value: {{field: Note, is: ''}},"
        " called: {prop: onOrder, with: {gift: true}}": "behaviour",
        f"{ITEMS}, enabled: Order, props: {{items: []}}, disabled: Order, not_see: Tea": "rendering",
        "click: Gift, checked: Gift": "nothing",
        "click: Order, see: Basket": "nothing",
        "see: Basket": "nothing",
        f"{ITEMS}, order: [Jam, Tea]": '"Tea" does not come after "Jam"',
        f"{ITEMS}, count: {{of: tags, is: 3}}": "it is there 2 times",
        f"{ITEMS}, click: Remove Tea, called: {{prop: onRemove, with: 2}}": 'the calls were onRemove("1", 1).',
        "called: onOrder": "onOrder was never called.",
        "click: Order, not_called: onOrder": 'the calls were onOrder({"note": "", "gift": false}).',
        "disabled: Order": '"Order" is not disabled',
        "value: {field: Note, is: Hi}": '"Note" holds "".',
    }
    assert await outcomes(checker, BASKET, cases) == list(cases.values())


async def test_steps_meet_a_component_s_own_defaults(checker):
    code = "export default function A({ n = 40, unit }: { n: number; unit: string }) { return <p>{n} {unit}</p>; }"
    assert (await checker.check(code, accept=parse_acceptance("- see: 40", "steps"))).verdict.status == "passed"


async def test_answers_requests_and_time(checker):
    ada = "answer: {url: /api/people, json: [{name: Ada}]}"
    cases = {
        f"answer: {{url: '/people?page=2', json: [{{name: Bo}}]}}, {ada}, see: Ada, click: Next, see: Bo": "behaviour",
        f"answer: {{state: pending}}, see: Loading, {ada}, see: Ada": "rendering",
        "answer: {status: 500}, see: Could not load": "rendering",
        f"{ada}, click: Invite, requested: {{url: /api/invites, method: post, json: {{page: 1}}}}": "behaviour",
        f"{ada}, wait: 15, not_see: Stale, wait: 5, see: Stale": "rendering",
        f"{ada}, requested: {{url: /api/invites}}": "the requests were GET /api/people?size=9&page=1.",
        "answer: {url: /api/others, json: []}, see: Next": 'the page shows "Could not load".',
    }
    assert await outcomes(checker, PEOPLE, cases) == list(cases.values())


@pytest.mark.slow
async def test_in_a_project_one_test_leaves_nothing_to_the_next(checker, tmp_path):
    cases = {
        f"{ITEMS}, click: Remove Tea, called: {{prop: onRemove, with: 1}},"
        " props: {title: Cart}, see: Cart": "behaviour",
        "not_called: onRemove, not_see: Tea, see: Basket, click: Cheapest, checked: Cheapest": "behaviour",
    }
    assert await outcomes(checker.at(Project(tmp_path).place("src/New.tsx")), BASKET, cases) == list(cases.values())
