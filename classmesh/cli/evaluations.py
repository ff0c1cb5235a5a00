"""classmesh eval director."""

from argparse import Namespace

from classmesh.cli.output import emit, say, working
from classmesh.client import Client
from classmesh.v1.evaluation_service_pb2 import DirectorReport, EvaluateDirectorRequest


def _rate(rate: DirectorReport.Rate) -> str:
    return f"{rate.count} of {rate.out_of} ({rate.count / rate.out_of:.0%})" if rate.out_of else "no cases"


async def director(client: Client, args: Namespace) -> None:
    with working("Putting the scenarios to the model", hidden=args.json):
        report = await client.call(EvaluateDirectorRequest(), DirectorReport)
    if args.json:
        emit(report)
        return
    say(f"{report.model}, on {len(report.scenarios)} model-labelled scenarios\n")
    say(f"{'':22}{'Model alone':>18}{'With our rules':>18}")
    for name in report.model_alone.DESCRIPTOR.fields_by_name:
        alone, ruled = (_rate(getattr(score, name)) for score in (report.model_alone, report.with_rules))
        say(f"{name.replace('_', ' ').capitalize():22}{alone:>18}{ruled:>18}")
    reasons = ", ".join(sorted({scenario.error for scenario in report.scenarios} - {""}))
    say(f"\nLeft out after a provider's error: {report.provider_errors}{reasons and f' ({reasons})'}")
    for scenario in report.scenarios:
        if faults := ", ".join(scenario.with_rules.faults).replace("_", " "):
            say(f"With our rules, {scenario.id}: {faults}")
