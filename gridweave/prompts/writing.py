"""What the acting model is sent when it writes a component."""

from collections.abc import Sequence
from dataclasses import replace

from gridweave.check.feedback import advice, describe
from gridweave.generate.attempts import Attempt, Attempts
from gridweave.generate.images import decode_image
from gridweave.generate.request import GenerateRequest
from gridweave.generate.scope import Scope
from gridweave.models.protocol import Image, Request
from gridweave.prompts.reflection import Example
from gridweave.prompts.rules import Prompt
from gridweave.prompts.templating import render

# The one value that every provider accepts, reasoning models included.
_VARIED = 1.0
# An error that is left out costs another generation.
_MOST_TO_REPAIR = 8
# Up to this many lines, a whole file costs little more than edits, and cannot fail to apply.
_LONGEST_REWRITTEN = 80


def writing_request(
    brief: GenerateRequest, prompt: Prompt, attempts: Attempts, scope: Scope, advised: Sequence[str] = ()
) -> Request:
    """The task and any original; after a failure or a review, also the last version and what is wrong with it."""
    original = brief.code if brief.code and brief.code.strip() else None
    last = attempts.last_version(is_edit=bool(original))
    errors = attempts.to_repair.verdict.errors[:_MOST_TO_REPAIR] if attempts.to_repair else []
    errors += attempts[-1].refusals if attempts else []
    problems = [describe(error, last.code) if last else advice(error) for error in errors]
    # Many models ignore the temperature, so the words change too, and are never the same twice.
    failed = len(attempts) if not advised and (attempts.repeated or attempts.stuck) else 0
    is_long = (last.code if last else original or "").count("\n") > _LONGEST_REWRITTEN
    is_whole = not last or all(error.stage != "reply" for error in last.errors)
    user = render(
        "component_user",
        brief=brief,
        scope=scope,
        language=brief.language or "tsx",
        original=original,
        last=last,
        problems=problems,
        advice=advised,
        failed=failed,
        wants_edits=is_whole and (is_long or bool(original and not scope.is_small)),
    )
    image = decode_image(brief.image) if brief.image else None
    return Request(system=prompt.text, user=user, image=image, temperature=_VARIED if failed else None)


def with_screenshot(request: Request, screenshot: bytes) -> Request:
    told = f"{request.user}\n\nThe {'second ' * bool(request.image)}picture is a screenshot of the component as it is."
    return replace(request, user=told, screenshot=Image(screenshot, "image/jpeg"))


def failing_example(brief: GenerateRequest, failed: Attempt) -> Example:
    verdict = failed.verdict
    feedback = "\n".join(describe(error, verdict.code) for error in failed.first_errors)
    return Example(task=brief.task, reply=verdict.code or failed.reply.text, feedback=feedback)
