"""The operator's commands. They reach the database, the store and the bus directly, not through the API."""

import json
from argparse import Namespace
from collections.abc import Mapping

from classmesh.admin import archive, dead_letters, models
from classmesh.admin.backup import back_up
from classmesh.admin.contents import Totals
from classmesh.admin.doctor import findings
from classmesh.admin.restore import restore as restore_archive
from classmesh.admin.stores import packages, unconnected, with_bus
from classmesh.cli.output import say, warn, working
from classmesh.local.configuration import load_settings
from classmesh.platform.database import Database
from classmesh.platform.errors import ClassmeshError, Code, invalid
from classmesh.platform.findings import Finding, fault
from classmesh.platform.mesh import connected
from classmesh.platform.settings import Settings
from classmesh.platform.telemetry import set_up_logs


def _settings(*, quiet: bool = True) -> Settings:
    settings = load_settings()
    set_up_logs("error" if quiet and settings.log_level != "debug" else settings.log_level)
    # Beside a running service, as in its pod, that port is taken.
    return settings.model_copy(update={"ops_port": 0})


def _report(args: Namespace, record: Mapping[str, object], sentence: str) -> None:
    say(json.dumps(record) if args.json else sentence)


async def migrate(args: Namespace) -> None:
    async with unconnected(_settings(quiet=False)) as mesh:
        for package in packages():
            applied, service = await mesh.part(Database).migrate(package), package.removeprefix("classmesh_")
            outcome = f"applied {', '.join(applied)}" if applied else "up to date"
            _report(args, {"service": service, "applied": applied}, f"{service}: {outcome}")


async def backup(args: Namespace) -> None:
    piped = str(args.file) == "-"
    with archive.writing(args.file) as writer, working("Backing up", hidden=args.json or piped):
        totals = await back_up(_settings(), writer, bus=not args.without_bus)
    _report_totals(args, "Saved", totals, piped)


async def restore(args: Namespace) -> None:
    secret = args.secret_key_file.read_bytes().decode("utf-8-sig", "replace") if args.secret_key_file else ""
    with archive.reading(args.file) as reader, working("Restoring", hidden=args.json):
        totals = await restore_archive(
            _settings(), reader, old_secret=secret.strip(), drop_keys=args.drop_keys
        )
    _report_totals(args, "Restored", totals, False)


def _report_totals(args: Namespace, verb: str, totals: Totals, piped: bool) -> None:
    record = {"rows": totals.rows, "objects": totals.objects, "objectBytes": totals.object_bytes}
    sentence = (
        f"{verb} {totals.rows:,} rows and {totals.objects:,} objects ({totals.object_bytes / 1e6:,.1f} MB)."
    )
    (warn if piped else say)(json.dumps(record | {"warnings": totals.warnings}) if args.json else sentence)
    for warning in totals.warnings:
        warn(warning)


async def doctor(args: Namespace) -> None:
    faults = []

    def show(finding: Finding) -> None:
        remedy = f"\n{'':28}{finding.remedy}" if finding.remedy else ""
        _report(args, finding._asdict(), f"{finding.state:<9}{finding.check:<19}{finding.detail}{remedy}")
        if finding.state == "fault":
            faults.append(finding.check)

    try:
        settings = _settings()
    except ClassmeshError as error:
        show(fault("settings", error.message, ""))
    else:
        async for finding in findings(settings):
            show(finding)
    if faults:
        raise ClassmeshError(Code.FAILED_PRECONDITION, "UNWELL", f"To mend: {', '.join(faults)}.")


async def list_dead_letters(args: Namespace) -> None:
    async with with_bus(_settings()) as reached, connected(reached) as mesh:
        letter = None
        async for letter in dead_letters.dead_letters(mesh):
            time = letter.time.isoformat(timespec="seconds") if letter.time else ""
            record = {
                "id": letter.id,
                "time": time,
                "schoolId": letter.school_id,
                "consumer": letter.consumer,
            }
            record |= {"subject": letter.subject, "reason": letter.reason}
            _report(args, record, f"{letter.id:<7}{time}  {letter.reason}  {letter.subject}")
    if not (letter or args.json):
        say("There are no dead letters.")


async def retry_dead_letters(args: Namespace) -> None:
    if bool(args.ids) == args.all:
        raise invalid("NOTHING_CHOSEN", "Give the ids of the dead letters, or --all.")
    missing = set(args.ids)
    async with with_bus(_settings()) as reached, connected(reached) as mesh:
        async for letter in dead_letters.dead_letters(mesh):
            if args.all or letter.id in missing:
                await dead_letters.retry(mesh, letter)
                missing.discard(letter.id)
                _report(args, {"retried": letter.id}, f"Queued {letter.id} again.")
    if missing:
        raise invalid("NO_DEAD_LETTER", f"There is no dead letter {', '.join(map(str, sorted(missing)))}.")


async def fetch_models(args: Namespace) -> None:
    languages = [
        each.strip() for given in args.language or ["en"] for each in given.split(",") if each.strip()
    ]
    with working("Downloading", hidden=args.json):
        names = await models.fetch(_settings(), languages, args.output, args.all_voices, warn)
    for name in names:
        _report(args, {"file": name}, name)


async def import_models(args: Namespace) -> None:
    for name in models.bring_in(_settings(), args.source):
        _report(args, {"file": name}, name)
