"""A model looks at a component that passed, once. Its advice can only lead to another that passes."""

import re

from gridweave.check.steps import Acceptance
from gridweave.generate.attempts import Attempt, Attempts
from gridweave.generate.images import decode_image
from gridweave.generate.request import GenerateRequest
from gridweave.generate.scope import Scope
from gridweave.generate.steps import Ask, Check, Procedure
from gridweave.models.protocol import Request
from gridweave.prompts.rules import Prompt
from gridweave.prompts.templating import render
from gridweave.prompts.writing import writing_request
from gridweave.runs.events import GenerationStarted, Notice

_FIX = re.compile(r"(?m)^[ \t*`>#\d.-]*FIX[*`]*:[*` \t]*(\S.{,600})")
_MOST_FIXES = 5


def review(
    request: GenerateRequest, prompt: Prompt, scope: Scope, attempts: Attempts, accept: Acceptance
) -> Procedure[None]:
    """Adds a revision to `attempts`, if it is as good as the one that passed."""
    best = attempts.best
    passed, earlier = best.verdict, Attempts([*(each for each in attempts if each is not best), best])
    if not (request.review or request.image):
        return
    if passed.status != "passed" or not passed.scenarios:
        yield Notice(message="There is no screenshot to review.")
        return
    image = decode_image(request.image) if request.image else None
    asked = Request(system=render("review_system"), user=render("review_user", brief=request), image=image)
    reply = yield from Ask("reflection", asked, screenshot_of=passed, is_optional=True)
    if not (advice := _FIX.findall(reply.text)[:_MOST_FIXES]):
        yield Notice(message="The review found nothing to change." if reply.text else "There was no review.")
        return
    if len(attempts) >= request.generations:
        yield Notice(message=f"No generation is left for the review's advice: {' '.join(advice)}")
        return
    yield GenerationStarted(generation=len(attempts) + 1)
    reply = yield from Ask("code", writing_request(request, prompt, earlier, scope, advice), is_optional=True)
    revision = Attempt(reply, (yield from Check(reply, earlier, accept))) if reply.text else None
    if revision and revision.verdict.status == "passed":
        attempts.append(revision)
    else:
        yield Notice(message="The revision did not pass, so the version before it stands.")
