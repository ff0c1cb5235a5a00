from classmesh.platform.errors import ClassmeshError


async def refusal(call):
    """The reason for which a call is refused, or None if it succeeds."""
    try:
        await call
    except ClassmeshError as error:
        return error.reason
    return None
