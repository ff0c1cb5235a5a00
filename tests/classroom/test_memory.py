import json


async def test_turn_200_costs_no_more_than_turn_20_and_still_recalls_turn_3(client, lesson, faults):
    # Short answers of one sentence keep 200 turns quick.
    faults.fault(
        "Answer the learner now",
        times=None,
        text="Plants store sugar as starch " + "and so on " * 18 + "too.",
    )
    room, before = await client.start_class(lesson.id), len(faults.asked())
    for turn in range(1, 201):
        text = f"Tell me about point {turn:03} of the list."
        if turn == 3:
            text = "My cactus is called Bartholomew."
        if turn == 200:
            text = "What did I say my cactus is called?"
        [_ async for _ in client.ask(room.id, text.ljust(40, "."))]
    prompts = [request for request in faults.asked()[before:] if "Answer the learner now" in request.text]
    twentieth, last = prompts[19], prompts[199]
    assert len(last.text) <= len(twentieth.text)
    assert len(json.dumps(last.body)) <= len(json.dumps(twentieth.body)) * 1.01
    assert "Bartholomew" in last.text
    assert "Bartholomew" not in prompts[198].text
    assert "Summary of the earlier part" in last.text
    summaries = faults.asked("You keep the notes")
    assert any("Bartholomew" in request.text for request in summaries)
    assert max(len(request.text) for request in summaries) < 8000
