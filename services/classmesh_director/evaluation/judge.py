"""Judges one choice from a scenario's labels and who has spoken. It shares no code with the rules."""

from classmesh_director.discussion import END
from classmesh_director.evaluation.scenarios import HUMAN, Scenario

# Fewer turns than this say nothing about who has had most of them.
_MANY_TURNS = 3


def judge(scenario: Scenario, chosen: str) -> dict[str, bool]:
    """Each fault that was possible here, and whether it was made. With nobody chosen, the talk stops."""
    if scenario.settled:
        faults = {"late_endings": any(agent.id == chosen for agent in scenario.cast)}
    else:
        faults = {"early_endings": chosen in (END, "")}
    if scenario.answerers:
        faults["unanswered_questions"] = chosen not in scenario.answerers
    turns = [speaker for speaker in scenario.speakers if speaker != HUMAN]
    most = len(turns) >= _MANY_TURNS and turns.count(chosen) * 2 > len(turns)
    faults["hogging"] = chosen not in scenario.answerers and (chosen == scenario.speakers[-1] or most)
    return faults
