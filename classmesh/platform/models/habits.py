"""What this process knows about one model at one address: from litellm's catalogue, then from experience."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from classmesh.platform.models.silence import Watch


@dataclass
class Habits:
    reasons: bool = False
    # The least reasoning_effort that it takes, for answers that someone is waiting to hear.
    least_effort: str = ""
    refuses_schema: bool = False
    ignores_schema: bool = False
    # It refuses stream_options or reasoning_effort.
    refuses_options: bool = False
    # Dollars for each input and output token, where litellm knows them.
    prices: tuple[float, float] | None = None
    under_way: set[Watch] = field(default_factory=set)


def known_habits(model: str, catalogue: Mapping[str, Mapping[str, Any]]) -> Habits:
    provider, _, name = model.partition("/")
    facts = catalogue.get(model) or catalogue.get(name, {})
    habits = _reasoning(provider, facts)
    if "input_cost_per_token" in facts and "output_cost_per_token" in facts:
        habits.prices = facts["input_cost_per_token"], facts["output_cost_per_token"]
    return habits


def _reasoning(provider: str, facts: Mapping[str, Any]) -> Habits:
    reasons = bool(facts.get("supports_reasoning"))
    if not reasons or facts.get("litellm_provider") != provider:
        return Habits(reasons)
    levels = facts.get("reasoning_effort_levels", ())
    if facts.get("supports_none_reasoning_effort") or "none" in levels or provider == "deepseek":
        return Habits(reasons, "none")
    low = facts.get("supports_low_reasoning_effort") or "low" in levels or provider == "gemini"
    return Habits(reasons, "low" if low else "")
