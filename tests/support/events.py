"""Reading a room's events in tests."""


def of(events, kind):
    return [getattr(event, kind) for event in events if event.HasField(kind)]


def said(events):
    return " ".join(speech.text for speech in of(events, "speech"))


async def until(stream, kind, check=lambda _: True):
    """The stream's next events, up to and including the first of a kind that passes the check."""
    events = []
    async for event in stream:
        events.append(event)
        if event.HasField(kind) and check(getattr(event, kind)):
            return events
    raise AssertionError(f"The stream ended before {kind}.")
