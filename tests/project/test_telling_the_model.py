import re

from gridweave.check.protocol import Offer, OfferedFile, ProjectOffer
from gridweave.prompts.builtin import component_prompt
from gridweave.prompts.fitting import fitted
from gridweave.prompts.merging import recognised
from gridweave.prompts.plain_text import read_prompt
from gridweave.prompts.rules import Edit
from tests.support.projects import showing

BUILT_IN = Offer({"react": "19", "lucide-react": "1"}, 4)
OWN = component_prompt(BUILT_IN.packages, small=True)
CHIP = """declare function cva(...given: unknown[]): (chosen: object) => string;
const chipVariants = cva("p-1", { variants: { tone: { calm: "p-2", "very-loud": "p-3" } } });
type Props = {
  // A comment that says nothing.
  tone?: "calm" | "very-loud"
  size?: number
};
export const Chip = (props: Props) => <b className={chipVariants(props)}>Chip</b>;
export { chipVariants };
"""
INVOICES = "export interface Invoice { cents: number }\nexport const invoices: Invoice[] = [{ cents: 123456 }];"


async def test_the_prompt_declares_what_bears_on_the_task_and_stays_short(checker, project):
    others = {f"src/components/many/Part{n}.tsx": showing("<p />") for n in range(150)}
    project.write({"src/components/ui/chip.tsx": CHIP, "src/billing/invoices.ts": INVOICES, **others})
    offer = await checker.at(project.place("src/billing/late-list.tsx")).offer("a list of late invoices")
    told = fitted(OWN, offer).text
    assert "@/billing/invoices (invoices, type Invoice)" in told and "interface Invoice { cents: number }" in told
    assert 'type Props = { tone?: "calm" | "very-loud"; size?: number }' in told
    assert "tone?: 'calm' | 'very-loud'" in told and "123456" not in told
    assert "Tailwind's own: brand." in told and "function LateList()" in told and len(told) < 7000


async def test_no_string_of_another_files_values_reaches_the_model(checker, project):
    payments = """export const KEY = "sk-one" as const, client = connect({ token: `sk-${"two"}`, retries: 3 });
        export function pay(key = "sk-three") { return "sk-four"; }
        export enum Keys { Live = "sk-five" }
        export const OWNERS = { "sk-0123456789": 1 }, NOTE = <p>sk-seven</p>;"""
    uses = [
        """<Pay token="Bearer sk-six" pin={'sk-\\'sk-8'} /* sk-9 */ />""",
        '<Pay token="sk-10>sk-11" />',
        "<p>{Pay()}<b>sk-12</b></p> // sk-13\n",
    ]
    users = {f"src/Use{number}.tsx": showing(use, 'import Pay from "./Pay";') for number, use in enumerate(uses)}
    project.write({"src/lib/payments.tsx": payments, "src/Pay.tsx": showing("<p />"), **users})
    told = fitted(OWN, await checker.at(project.place("src/Pay.tsx", existing=True)).offer("payments")).text
    assert (
        "retries: 3" in told
        and "OWNERS" in told
        and "Use2.tsx: Pay()" in told
        and "<Pay token=" in told
        and "sk-" not in told
    )


async def test_a_wrong_prop_is_answered_with_the_right_ones(new, project):
    project.write({"src/components/ui/chip.tsx": CHIP})
    code = showing('<Chip variant="loud" />', 'import { Chip } from "@/components/ui/chip";')
    [error] = (await new.check(code, through="types")).verdict.errors
    assert 'tone?: "calm" | "very-loud"' in error.hint


def test_a_stored_prompt_is_made_true_of_each_stack():
    learned = [Edit(op="add", text="lucide-react has no brand icons."), Edit(op="add", text="Label each input.")]
    promoted, _ = OWN.apply(learned)
    assert fitted(promoted, BUILT_IN) == promoted
    project = ProjectOffer([OfferedFile("./Tag", ["default"], ["function Tag()"])], colours=["sea"])
    plain = fitted(promoted, Offer({"react": "18"}, None, project))
    assert not re.search("lucide|Tailwind CSS|className", plain.text)
    assert "react 18" in plain.text and "./Tag" in plain.text and "Label each input." in plain.text
    for stored in (plain, recognised(read_prompt(plain.text), plain)):
        back = fitted(stored, BUILT_IN).text
        assert not re.search("Tag|sea|project", back) and "Tailwind CSS 4" in back and "lucide-react 1" in back


def test_a_rule_about_classes_holds_wherever_tailwind_is_the_same():
    promoted, _ = OWN.apply([Edit(op="add", text="Write bg-black/50.")], "styles/unknown-class/bg-opacity-50")
    kept = [
        fitted(promoted, Offer({"react": "18"}, tailwind, ProjectOffer([]))).says("Write bg-black/50.")
        for tailwind in (4, 3, None)
    ]
    assert kept == [True, False, False]


def test_what_changes_with_the_task_comes_last():
    promoted, _ = OWN.apply([Edit(op="add", text="Label each input.")])
    bare, *told = (
        fitted(
            promoted, Offer({"react": "18"}, 4, ProjectOffer([OfferedFile(each, ["default"], []) for each in files]))
        )
        for files in ([], ["./Tag"], ["./Chip"])
    )
    assert all(each.text.startswith(bare.text) and each.text != bare.text for each in told)


def test_a_users_rule_is_left_alone_whatever_its_words():
    mine = "You are writing the file that the shop shows.\nImport only from: our design system."
    told = fitted(read_prompt(mine), Offer({"react": "18"}, 3, ProjectOffer([])), tell=True)
    assert told.text.startswith(mine) and "react 18" in told.text and "Tailwind CSS 3" in told.text
