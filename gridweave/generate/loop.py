"""The loop for one task: generate, check, and on failure recall, reflect and edit the prompt."""

from gridweave.generate.attempts import Attempt, Attempts
from gridweave.generate.request import GenerateRequest
from gridweave.generate.review import review
from gridweave.generate.scope import Scope
from gridweave.generate.steps import Ask, Check, IsReplaying, Procedure, Rate, Search, Teach
from gridweave.generate.task_tests import TaskTests
from gridweave.prompts.reflection import read_edits, reflection_request
from gridweave.prompts.rules import Edit, Prompt, sparing
from gridweave.prompts.writing import failing_example, writing_request
from gridweave.runs.events import GenerationStarted, Notice, PromptMutated, Replied, RunFinished, RunStarted


def evolve(request: GenerateRequest, seed: Prompt, model: str, scope: Scope) -> Procedure[None]:
    yield RunStarted(kind="generate", task=request.task, prompt=seed.text, model=model)
    if scope.sent:
        yield Notice(message=scope.sent)
    offered = yield from Search()
    prompt, _ = seed.apply(Edit(op="add", text=each.lesson) for each in offered)
    attempts, tests = Attempts(), TaskTests(request)
    yield from tests.write()

    for generation in range(1, request.generations + 1):
        if attempts.repeated:
            yield Notice(message="The model repeated failing code, so it is asked to start afresh in another way.")
        yield GenerationStarted(generation=generation)
        reply = yield from _write(tests.brief, prompt, attempts, scope)
        attempt = Attempt(reply, (yield from Check(reply, tuple(attempts), tests.accept)))
        attempts.append(attempt)
        if generation == 1 and attempt.verdict.status != "unverified":
            yield Rate(offered, attempt.all_faults)
        # After the last generation too, so that a wrong test does not sink right code.
        if attempt.failed_only_tests:
            prompt = yield from tests.reflect(prompt, attempts)
        if attempts.best.verdict.ok or generation == request.generations:
            break
        # What a run has already paid for is not thrown away.
        if attempts.stalled and not (yield from IsReplaying()):
            break
        # Edits that did not apply need only their message.
        if attempt.was_applied and not attempt.failed_only_tests:
            prompt = yield from _reflect(request, prompt, attempt)

    if attempts.best.verdict.ok:
        yield from review(tests.brief, prompt, scope, attempts, tests.accept)
    # Code that could not be run does not show that anything was fixed.
    if attempts.best.verdict.status == "passed":
        for fault, lesson in attempts.lessons():
            yield Teach(fault, lesson)
    yield _finished(request, attempts, tests)


def _write(request: GenerateRequest, prompt: Prompt, attempts: Attempts, scope: Scope) -> Procedure[Replied]:
    last = attempts.last_version(is_edit=bool(request.code))
    if last and (unseen := [each.name for each in last.files if each.before and each.name not in scope.originals]):
        yield Notice(message=f"Also sent, since the model changed them: {', '.join(unseen)}.")
    is_to_be_seen = last and not scope.is_small and any(error.stage == "layout" for error in last.errors)
    return (yield from Ask("code", writing_request(request, prompt, attempts, scope), last if is_to_be_seen else None))


def _reflect(request: GenerateRequest, prompt: Prompt, failed: Attempt) -> Procedure[Prompt]:
    similar = yield from Search(failed.faults)
    reflection = yield from Ask("reflection", reflection_request(prompt, [failing_example(request, failed)], similar))
    # One task is no evidence against a rule of the user's, which may ask for what no stage checks.
    users = {rule.id for rule in prompt.rules if rule.origin == "user"}
    prompt, edits = prompt.apply(sparing(users, read_edits(reflection)), failed.faults[0].signature)
    failed.new_rules = [edit.text for edit in edits if edit.text]
    if edits:
        yield PromptMutated(prompt=prompt.text, edits=edits)
    else:
        cause = "was cut off" if reflection.cut_off else "held no new edit" if reflection.text else "failed"
        yield Notice(message=f"The reflection {cause}, so the prompt is unchanged.")
    return prompt


def _finished(request: GenerateRequest, attempts: Attempts, tests: TaskTests) -> RunFinished:
    best, count = attempts.best.verdict, len(attempts)
    requirements = tests.requirements(best)
    if not best.ok:
        message = f"No generation of {count} passed. The best attempt, generation {best.generation}, still fails."
        if count < request.generations:
            message += " It stopped early, since the model keeps sending the same code."
    elif best.status == "unverified":
        message = f"The static stages found nothing, but it could not be run. {best.reason}"
    elif request.accept or request.tests:
        message = "It runs, and it passed the acceptance steps."
    elif requirements:
        shown = sum(each.status == "shown" for each in requirements)
        message = f"It runs. Requirements that its tests show: {shown} of {len(requirements)}."
        if not any(each.proves == "behaviour" for each in best.tests):
            message += " Its behaviour was not checked, since no test depends on its handlers."
    else:
        message = "It runs. Its behaviour was not checked, since there were no acceptance steps."
    return RunFinished(
        status="passed" if best.ok else "failed",
        message=message,
        code=best.code,
        files=best.files,
        preview_id=best.preview_id,
        generations=count,
        requirements=requirements,
        tests=tests.standing,
    )
