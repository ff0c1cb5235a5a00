"""A room played through the real checks, fold and rules, with no bus."""

import itertools

from classmesh.room.fold import fold
from classmesh.room.state import RoomState
from classmesh.v1.agent_pb2 import Agent
from classmesh.v1.common_pb2 import ACCESS_LEARNER, ACCESS_TEACHER, Person, Problem
from classmesh.v1.cue_pb2 import Speech
from classmesh.v1.lesson_pb2 import Lesson
from classmesh.v1.room_pb2 import Room, RoomEvent, RoomSettings, TurnEnded
from classmesh_director.discussion import Choice
from classmesh_director.floor import decide
from classmesh_director.inputs import checked
from classmesh_director.inputs.scope import Scope

HOST = Person(id="host", name="Host", access=ACCESS_TEACHER)
PUPILS = [Person(id=name.lower(), name=name, access=ACCESS_LEARNER) for name in ("Ann", "Bo", "Cy")]
CAST = [
    Agent(id="teacher", name="Ms Rivera", role=Agent.ROLE_TEACHER, priority=5),
    Agent(id="sam", name="Sam", role=Agent.ROLE_ASSISTANT, priority=1, skills=["maths"]),
    Agent(id="priya", name="Priya", role=Agent.ROLE_STUDENT, priority=2),
    Agent(id="leo", name="Leo", role=Agent.ROLE_STUDENT, priority=9),
]


class Simulation:
    def __init__(self, cast=CAST, **settings):
        self.state = RoomState()
        self.lesson = Lesson(cast=cast, scene_count=3)
        self.events = []
        self.choices = []
        self._numbers = itertools.count()
        self.log(RoomEvent(opened=Room(id="room", host_id=HOST.id)))
        self.log(RoomEvent(settings_changed=RoomSettings(**settings)))

    def log(self, event):
        if fold(self.state, event):
            self.events.append(event)
        return event

    def send(self, request, caller=HOST):
        request.request_id = str(next(self._numbers))
        return self.log(checked(Scope(self.state, self.lesson, caller, True), request))

    def decision(self, pick=""):
        decision = decide(self.state, self.lesson.cast)
        if isinstance(decision, Choice):
            self.choices.append(list(decision.options))
            decision = decide(self.state, self.lesson.cast, pick)
        return decision

    def direct(self, pick=""):
        while decision := self.decision(pick):
            for event in decision:
                self.log(event)

    def say(self, action=None):
        turn = self.state.floor
        cue = {"action": action} if action else {"speech": Speech(text="Words.")}
        self.log(RoomEvent(turn_id=turn.id, cue_index=len(turn.cues), **cue))

    def end_turn(self, problem=None):
        outcome = TurnEnded.OUTCOME_FAILED if problem else TurnEnded.OUTCOME_COMPLETED
        self.log(
            RoomEvent(turn_id=self.state.floor.id, turn_ended=TurnEnded(outcome=outcome, problem=problem))
        )

    def fail(self, retryable=True):
        self.end_turn(Problem(reason="DOWN", message="Down.", retryable=retryable))

    def play(self, pick=""):
        """Lets agents speak until the director stops granting, and returns who spoke."""
        spoke = []
        self.direct(pick)
        while self.state.floor:
            spoke.append(self.state.floor.agent_id)
            assert len(spoke) < 100
            self.say()
            self.end_turn()
            self.direct(pick)
        return spoke
