import json
import re

import pytest

from classmesh.platform.errors import ClassmeshError
from classmesh.room.transcript import lines
from classmesh.v1.evaluation_service_pb2 import DirectorReport, EvaluateDirectorRequest
from classmesh_director.discussion import END, LEARNER
from classmesh_director.evaluation.judge import judge
from classmesh_director.evaluation.scenarios import scenarios

CHOICE = "You choose who speaks next"
BY_ID = {scenario.id: scenario for scenario in scenarios()}
SETTLED = sum(scenario.settled for scenario in scenarios())
ASKING = sum(bool(scenario.answerers) for scenario in scenarios())


def scripted(faults, choose):
    """A model that replies with `choose(scenario, options)`."""

    def reply(_):
        prompt = faults.requests[-1].text
        (scenario,) = (each for each in scenarios() if f'"{each.state.discussion.topic}"' in prompt)
        return json.dumps({"next": choose(scenario, re.findall(r"^- (\w+): ", prompt, re.MULTILINE))})

    faults.fault(CHOICE, times=None, text=reply)


async def evaluated(server):
    async with server.client() as client:
        return await client.call(EvaluateDirectorRequest(), DirectorReport)


def counts(score):
    return {field.name: rate.count for field, rate in score.ListFields() if rate.count}


def test_every_line_of_every_scenario_reaches_the_state():
    assert len(BY_ID) == len(scenarios()) >= 30
    assert {scenario.language for scenario in scenarios()} == {"en", "zh"}
    for scenario in scenarios():
        assert len(list(lines(scenario.state.history, scenario.cast))) == len(scenario.speakers)
        assert {*scenario.speakers, *scenario.answerers} <= {"human", *(agent.id for agent in scenario.cast)}
        assert not (scenario.settled and (scenario.answerers or scenario.state.having("open")))


@pytest.mark.parametrize(
    ("scenario", "chosen", "made"),
    [
        ("en-fresh-objection", "omar", []),
        ("en-fresh-objection", LEARNER, ["unanswered_questions"]),
        ("en-fresh-objection", END, ["early_endings", "unanswered_questions"]),
        ("en-classmate-got-it", "", ["early_endings"]),
        ("zh-talkative-classmate", "sisi", ["hogging"]),
        ("zh-settled", "lele", ["late_endings"]),
        ("zh-settled", END, []),
    ],
)
def test_the_judge(scenario, chosen, made):
    assert [fault for fault, found in judge(BY_ID[scenario], chosen).items() if found] == made


async def test_a_good_model_makes_no_fault(server, faults):
    def choose(scenario, options):
        fresh = [each for each in options if each not in (END, *scenario.speakers[-1:])]
        wanted = [END, LEARNER] if scenario.settled else [*scenario.answerers, LEARNER]
        return next((each for each in wanted if each in options), fresh[0])

    scripted(faults, choose)
    report = await evaluated(server)
    assert counts(report.model_alone) == counts(report.with_rules) == {}
    assert report.model_alone.hogging.out_of == report.with_rules.hogging.out_of == len(scenarios())


async def test_the_rules_hold_back_a_model_that_always_ends(server, faults):
    scripted(faults, lambda *_: END)
    (report,) = (await server.cli("eval", "director", "--json")).lines
    alone, ruled = report["modelAlone"], report["withRules"]
    assert alone["earlyEndings"]["count"] == alone["earlyEndings"]["outOf"] == len(scenarios()) - SETTLED
    assert alone["unansweredQuestions"] == {"count": ASKING, "outOf": ASKING}
    assert ruled["earlyEndings"]["count"] < alone["earlyEndings"]["count"] / 2
    for row in report["scenarios"]:
        if BY_ID[row["id"]].state.having("open"):
            assert "faults" not in row["withRules"]


async def test_the_rules_hold_back_a_model_with_a_favourite(server, faults):
    scripted(faults, lambda scenario, _: scenario.cast[3].id)
    report = await evaluated(server)
    assert report.model_alone.hogging.count > 5
    assert report.with_rules.hogging.count == 0


async def test_nonsense_is_counted_and_provider_errors_are_left_out(server, faults):
    faults.fault("Why do we have seasons?", times=None, status=401)
    faults.fault(CHOICE, times=None, text="banana")
    text = (await server.cli("eval", "director")).out
    judged = len(scenarios()) - 1
    assert re.search(rf"Unreadable replies +{judged} of {judged} \(100%\)", text)
    assert re.search(rf"Unanswered questions +{ASKING - 1} of {ASKING - 1} .* of {ASKING - 1} ", text)
    assert "provider's error: 1 (MODEL_KEY_REFUSED)" in text


async def test_a_model_that_always_fails_or_none_at_all_is_a_failure(server, bare_server, faults):
    faults.fault(CHOICE, times=None, status=401)
    with pytest.raises(ClassmeshError, match=r"All \d+ scenarios failed.*refused the API key"):
        await evaluated(server)
    with pytest.raises(ClassmeshError, match=r"No model.* is connected"):
        await evaluated(bare_server)
