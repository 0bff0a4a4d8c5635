import random
import re

import pytest

from tests.check.browser.samples import app, marked_line, read_samples

_ALPHABETS = ("abcdefghijklmnopqrstuvwxyzäöü", "абвгдежзиклмнопрстуф", "次前保存削除検索閉開送信")


@pytest.mark.parametrize("seed", [None, 1])
@pytest.mark.parametrize(("code", "steps"), read_samples("steered.txt"))
async def test_a_crash_and_its_fewest_steps_are_the_same_in_any_language(judge, code, steps, seed):
    rng = random.Random(f"{seed}{steps}")
    letters = rng.choice(_ALPHABETS)
    labels = {each: "".join(rng.choices(letters, k=6)) if seed else each for each in re.findall("«(.*?)»", code)}
    code, steps = (re.sub("«(.*?)»", lambda found: labels[found[1]], each) for each in (code, steps))
    [error] = (await judge(code)).errors
    assert (error.stage, error.code, error.line) == ("interact", "missing-value", marked_line(code))
    assert error.message.endswith(f"(after: {steps})")


async def test_a_form_is_filled_until_its_schema_accepts_it(judge):
    imports = """import { useForm } from "react-hook-form"; import { z } from "zod";
    import { zodResolver } from "@hookform/resolvers/zod";
    const schema = z.object({
      a: z.string().email(), b: z.string().min(30), c: z.string().regex(/^[A-F]{4}$/),
      d: z.coerce.number().max(5).min(1), e: z.literal(true),
    });"""
    body = """const { register, handleSubmit } = useForm({ resolver: zodResolver(schema) });
    const send = (values) => values.user.id; // HERE
    return <form onSubmit={handleSubmit(send)}>
      {["a", "b", "c"].map((name) => <input key={name} {...register(name)} />)}
      <input type="number" {...register("d")} /><input type="checkbox" {...register("e")} /><button>Ok</button>
    </form>;"""
    [error] = (await judge(code := app(body, imports))).errors
    assert (error.code, error.line) == ("missing-value", marked_line(code))


async def test_coverage_names_the_handlers_that_never_ran(judge):
    body = """const [count, setCount] = useState(0);
    function reset() { setCount(0); }
    return <div>{count === 9 ? "Nine" : count}
      <button onClick={() => setCount(count + 1)}>More</button>
      <button disabled onClick={() => reset()}>Reset</button></div>;"""
    coverage = (await judge(app(body))).coverage
    assert (coverage.share, coverage.handlers_not_run) == (round(4 / 6, 3), [3, 6])
    assert (await judge(app(body), "render")).coverage is None


async def test_tracing_changes_neither_the_place_nor_the_words_of_a_crash(judge):
    code = app('const a = { b: {} }, k = "b";\nreturn <p>{k === "b" && k.length < 3 ? a[k].run() : 0}</p>;')
    assert (await judge(code)).errors == (await judge(code, "render")).errors != []
