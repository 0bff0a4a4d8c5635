import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridweave.check.browser.keys import key_events
from gridweave.check.browser.matching import contains
from tests.check.browser.samples import app

TIPS = app("""
const [bill, setBill] = useState(""), [tip, setTip] = useState("10"), [total, setTotal] = useState(null);
return (
  <form onSubmit={(e) => (e.preventDefault(), setTotal(bill * (1 + tip / 100)))}>
    <span>Bill amount</span>
    <div><input type="number" value={bill} onChange={(e) => setBill(e.target.value)} /></div>
    <label>Tip <select value={tip} onChange={(e) => setTip(e.target.value)}>
      <option value="10">10%</option><option value="20">20 %</option>
    </select></label>
    <button disabled={!bill}>CALCULATE</button>
    <p className="hidden">Secret</p>
    {total !== null && <p>Total: <b>${total.toFixed(2)}</b></p>}
  </form>
)""")

KIT = app(
    """
const [size, setSize] = useState(""), [[cups], setCups] = useState([1]), [milk, setMilk] = useState(false);
const [pay, setPay] = useState("cash"), [done, setDone] = useState(false);
return (
  <div className="space-y-4 p-8">
    <Label htmlFor="size">Size</Label>
    <Select onValueChange={setSize}>
      <SelectTrigger id="size"><SelectValue placeholder="Pick" /></SelectTrigger>
      <SelectContent><SelectItem value="s">Small</SelectItem><SelectItem value="l">Large</SelectItem></SelectContent>
    </Select>
    <div><Label>Cups: {cups}</Label><Slider max={50} value={[cups]} onValueChange={setCups} /></div>
    <div><Checkbox id="milk" checked={milk} onCheckedChange={setMilk} /><Label htmlFor="milk">Oat milk</Label></div>
    <h2>Payment</h2>
    <RadioGroup value={pay} onValueChange={setPay}>
      {["cash", "card"].map((each) => <Label key={each}><RadioGroupItem value={each} />{each}</Label>)}
    </RadioGroup>
    <Dialog>
      <DialogTrigger>Order</DialogTrigger>
      <DialogContent>
        <DialogTitle>Are you sure?</DialogTitle>
        <DialogClose onClick={() => (setDone(true), toast("Thank you"))}>Order</DialogClose>
      </DialogContent>
    </Dialog>
    <Toaster />
    {done && <p>{cups} of {size} {milk ? "with" : "without"} by {pay}</p>}
  </div>
)""",
    """
import { Checkbox } from "@/components/ui/checkbox";
import { Dialog, DialogClose, DialogContent, DialogTitle, DialogTrigger } from "@/components/ui/dialog";
import { Label } from "@/components/ui/label";
import { RadioGroup, RadioGroupItem } from "@/components/ui/radio-group";
import { Select, SelectContent, SelectItem, SelectTrigger, SelectValue } from "@/components/ui/select";
import { Slider } from "@/components/ui/slider";
import { Toaster, toast } from "sonner";
""",
)

LIST = app(
    """
const [items, setItems] = useState(() => JSON.parse(localStorage.getItem("items") ?? "[]"));
const [text, setText] = useState(""), [note, setNote] = useState("");
useEffect(() => localStorage.setItem("items", JSON.stringify(items)), [items]);
function add() {
  if (!text) return setNote("Type something"), setTimeout(() => setNote(""), 3000);
  setTimeout(() => setItems((items) => [...items, text]), 1500);
}
return (
  <div>
    <input placeholder="Add a task..." value={text} onChange={(e) => setText(e.target.value)}
      onKeyDown={(e) => e.key === "Enter" && add()} />
    <button onClick={add}><Plus /></button>
    <p>{items.length} tasks</p><p>{note}</p>
    <AnimatePresence>
      {items.map((item) => (
        <motion.p key={item} initial={{ opacity: 0 }} animate={{ opacity: 1 }} exit={{ opacity: 0 }}
          onClick={() => setItems([])}>{item}</motion.p>
      ))}
    </AnimatePresence>
  </div>
)""",
    'import { Plus } from "lucide-react"; import { AnimatePresence, motion } from "motion/react";',
)


def fill(field, value):
    return {"fill": {"field": field, "with": value}}


def select(field, option):
    return {"select": {"field": field, "option": option}}


@pytest.mark.parametrize(
    ("code", "steps"),
    [
        (TIPS, [fill("bill", "80"), select("Tip", "20%"), {"click": "Calculate"}, {"see": "96"}, {"not_see": "NaN"}]),
        (TIPS, [fill("Bill", "80"), {"press": "enter"}, {"see": "total 88"}, {"not_see": "Secret"}, {"not_see": "20"}]),
        (
            KIT,
            [
                *[select("Size", "small"), select("Size", "small"), select("Size", "large")],
                *[fill("Cups", "23"), {"click": "Oat milk"}, select("Payment", "Card")],
                *[{"click": "Order"}, {"see": "Are you sure"}, {"click": "Order"}, {"not_see": "Are you sure"}],
                *[{"see": "23 of l with by card"}, {"see": "Thank you"}],
            ],
        ),
        (
            LIST,
            [
                *[{"see": "0 tasks"}, fill("task", "Milk"), {"press": "Enter"}, {"see": "Milk"}, {"see": "1 task"}],
                *[{"click": "Milk"}, {"not_see": "Milk"}, fill("Add a task", "Tea"), {"click": "+"}, {"see": "Tea"}],
            ],
        ),
        (LIST, [fill("task", "Milk"), {"click": "Add"}, {"see": "1 task"}]),
    ],
    ids=["native", "keyboard", "kit", "delays", "icon"],
)
async def test_steps_that_a_person_could_follow_pass(judge, code, steps):
    verdict = await judge(code, accept=steps)
    assert verdict.errors == []
    assert verdict.stages[-1].status == "passed"


@pytest.mark.parametrize(
    ("code", "steps", "expected", "says"),
    [
        (
            TIPS,
            [fill("Bill", "800"), select("Tip", "20%"), {"click": "Calculate"}, {"see": "96"}],
            "not-seen",
            "$960.00",
        ),
        (TIPS, [fill("Bill", "80"), {"see": "80"}], "not-seen", "Step 2"),
        (TIPS, [{"see": "Secret"}], "not-seen", "Bill amount"),
        (TIPS, [{"click": "Calculate"}], "unusable", "disabled"),
        (TIPS, [{"click": "Total"}], "no-control", '"CALCULATE"'),
        (TIPS, [fill("People", "2")], "no-field", '"Bill amount", "Tip"'),
        (TIPS, [select("Tip", "0%")], "no-option", '"10%", "20 %"'),
        (KIT, [select("Size", "Huge")], "no-option", '"Small", "Large"'),
        (KIT, [{"click": "Order"}, {"click": "Oat milk"}], "unusable", "covered"),
        (LIST, [{"click": "plus"}, {"not_see": "Type something"}], "seen", "Type something"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
async def test_a_failed_step_says_what_was_there(judge, code, steps, expected, says):
    [error] = (await judge(code, accept=steps)).errors
    assert (error.stage, error.code) == ("accept", expected)
    assert says in error.message


async def test_a_crash_in_a_step_points_to_its_line(judge):
    code = app('return <input aria-label="Code" onChange={(e) => e.target.value.split("4")[1] === "2" &&\n e.a.b} />')
    [error] = (await judge(code, accept=[fill("Code", "42")])).errors
    assert (error.stage, error.line) == ("accept", 3)


@pytest.mark.parametrize(
    ("text", "wanted", "found"),
    [
        ("$96.00", "96", True),
        ("960", "96", False),
        ("96.5", "96", False),
        ("1.96", "96", False),
        ("-96", "96", False),
        ("−$5.00", "-5", True),
        ("3-5 days", "5", True),
        ("€1,234.50", "1234.5", True),
        ("96", "$96", False),
        ("TOTAL\n$\n96", "Total: 96", True),
        ("Inactive", "active", False),
        ("Banana finance", "NaN", False),
        ("$NaN", "NaN", True),
        ("Don’t go…", "don't go", True),
        ("05:00", "5:00", True),
        ("こんにちは世界", "世界", True),
        ("21.0°C", "21 °C", True),
    ],
)
def test_text_is_matched_as_a_person_reads(text, wanted, found):
    assert contains(text, wanted) is found


@settings(derandomize=True, max_examples=200)
@given(st.integers(-(10**9), 10**9), st.integers(-(10**9), 10**9))
def test_a_number_matches_only_its_own_value(shown, wanted):
    assert contains(f"Sum: {shown:,.2f}.", str(shown))
    assert contains(f"Sum: {shown:,.2f}.", str(wanted)) is (shown == wanted)


def test_keys_are_named_as_people_write_them():
    assert [key_events(each)[0]["key"] for each in ("esc", "Arrow Down", "Space", "Ctrl+K", "+")] == [
        *("Escape", "ArrowDown", " ", "k", "+")
    ]
    assert key_events("Calculate") is None
