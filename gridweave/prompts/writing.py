"""What the acting model is sent when it writes a component."""

from gridweave.check.feedback import advice, describe
from gridweave.generate.attempts import Attempt, Attempts
from gridweave.generate.images import decode_image
from gridweave.generate.request import GenerateRequest
from gridweave.models.protocol import Request
from gridweave.prompts.reflection import Example
from gridweave.prompts.rules import Prompt
from gridweave.prompts.templating import render

# The one value that every provider accepts, reasoning models included.
_VARIED = 1.0
# An error that is left out costs another generation.
_MOST_TO_REPAIR = 8


def writing_request(brief: GenerateRequest, prompt: Prompt, attempts: Attempts) -> Request:
    """The task; after a failure, also the last code and its errors."""
    code, problems = None, []
    original = brief.code if brief.code and brief.code.strip() else None
    if attempts:
        verdict = attempts.to_repair.verdict
        errors = [*verdict.errors[:_MOST_TO_REPAIR], *attempts[-1].removals]
        # A model that copies its failing code does better when it cannot see it.
        # And an edit must not go on from a fragment, which has lost part of the file.
        is_fragment = original and errors[0].stage == "reply"
        code = None if attempts.repeated or is_fragment else verdict.code
        problems = [describe(error, code) if code else advice(error) for error in errors]
    # Many models ignore the temperature, so the words change too, and are never the same twice.
    failed = len(attempts) if attempts.repeated or attempts.stuck else 0
    user = render("component_user", brief=brief, original=original, code=code, problems=problems, failed=failed)
    image = decode_image(brief.image) if brief.image else None
    return Request(system=prompt.text, user=user, image=image, temperature=_VARIED if failed else None)


def failing_example(brief: GenerateRequest, failed: Attempt) -> Example:
    verdict = failed.verdict
    feedback = "\n".join(describe(error, verdict.code) for error in failed.first_errors)
    return Example(task=brief.task, reply=verdict.code or failed.reply.text, feedback=feedback)
