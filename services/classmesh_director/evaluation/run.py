"""Puts every scenario to the school's model."""

import asyncio

from classmesh.platform.connections import Connections
from classmesh.platform.errors import ClassmeshError
from classmesh.platform.mesh import Mesh
from classmesh.platform.models import Models, ProviderError
from classmesh.v1.common_pb2 import Person
from classmesh.v1.evaluation_service_pb2 import DirectorReport, EvaluateDirectorRequest
from classmesh.v1.room_pb2 import RoomEvent, TurnGranted
from classmesh_director.chooser import ask_model
from classmesh_director.discussion import END, LEARNER, Choice
from classmesh_director.evaluation.judge import judge
from classmesh_director.evaluation.scenarios import Scenario, scenarios
from classmesh_director.floor import decide

# Few enough to leave the model's slots to classes under way.
_AT_ONCE = 3

# What came next, and each fault that was possible with whether it was made.
_Outcome = tuple[str, dict[str, bool]]


async def evaluate(mesh: Mesh, caller: Person, _: EvaluateDirectorRequest) -> DirectorReport:
    models, slots = mesh.part(Models), asyncio.Semaphore(_AT_ONCE)

    async def attempt(scenario: Scenario) -> tuple[_Outcome, _Outcome] | ProviderError:
        async with slots:
            try:
                alone = await _alone(models, caller.school_id, scenario)
                return alone, await _with_rules(models, caller.school_id, scenario)
            except ProviderError as error:
                return error

    results = await asyncio.gather(*map(attempt, scenarios()))
    errors = [result for result in results if isinstance(result, ProviderError)]
    if len(errors) == len(results):
        message = f"All {len(errors)} scenarios failed. {errors[0].message}"
        raise ClassmeshError(errors[0].code, errors[0].reason, message)
    connection = (await mesh.part(Connections).of(caller.school_id)).model
    report = DirectorReport(model=connection.model, provider_errors=len(errors))
    for score in (report.model_alone, report.with_rules):
        for name in score.DESCRIPTOR.fields_by_name:
            getattr(score, name).CopyFrom(DirectorReport.Rate(count=0, out_of=0))
    for scenario, result in zip(scenarios(), results, strict=True):
        row = report.scenarios.add(id=scenario.id, language=scenario.language)
        if isinstance(result, ProviderError):
            # Left out of both scores, so that they stay comparable.
            row.error = result.reason
        else:
            _record(report.model_alone, row.model_alone, result[0])
            _record(report.with_rules, row.with_rules, result[1])
    return report


async def _alone(models: Models, school_id: str, scenario: Scenario) -> _Outcome:
    options = [*(agent.id for agent in scenario.cast), LEARNER, END]
    pick = await ask_model(models, school_id, scenario.state, scenario.cast, options)
    return pick, judge(scenario, pick) | {"unreadable_replies": not pick}


async def _with_rules(models: Models, school_id: str, scenario: Scenario) -> _Outcome:
    state, cast, asked = scenario.state, scenario.cast, {}
    decision = decide(state, cast)
    if isinstance(decision, Choice):
        pick = await ask_model(models, school_id, state, cast, list(decision.options))
        decision, asked = decide(state, cast, pick), {"unreadable_replies": not pick}
    assert not isinstance(decision, Choice)
    chosen = _next(decision[-1])
    return chosen, judge(scenario, chosen) | asked


def _next(event: RoomEvent) -> str:
    """A summary is how a discussion ends."""
    if event.HasField("turn_granted") and event.turn_granted.purpose != TurnGranted.PURPOSE_SUM_UP:
        return event.turn_granted.agent_id
    return LEARNER if event.floor_returned.waiting else END


def _record(score: DirectorReport.Score, verdict: DirectorReport.Verdict, outcome: _Outcome) -> None:
    verdict.next, faults = outcome
    for name, made in faults.items():
        rate = getattr(score, name)
        rate.count += made
        rate.out_of += 1
        if made:
            verdict.faults.append(name)
