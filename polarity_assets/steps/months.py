"""Runs a step by month: tells which of its months are up to date, and replaces a month."""

from collections import defaultdict
from collections.abc import Sequence

from polarity_assets.errors import PolarityError
from polarity_assets.progress import progress_bar
from polarity_assets.steps.by_month import MonthSteps, month_steps
from polarity_assets.steps.context import Build
from polarity_assets.steps.step import MonthStep
from polarity_assets.warehouse.connections import transaction
from polarity_assets.warehouse.fingerprints import content_sql, fingerprint
from polarity_assets.warehouse.sql import registered, run_model


def make_months(build: Build, step: MonthStep, months: Sequence[str], only_stale: bool = True) -> int:
    """Computes the step for these months. Returns the number of months that it was computed for."""
    wanted, stored = _inputs(build, step, months), _stored_inputs(build, step)
    to_make = [month for month in months if not (only_stale and stored.get(month) == wanted[month])]
    with progress_bar(step.name, len(to_make), "months") as bar:
        for month in to_make:
            _replace_month(build, step, month, wanted[month])
            bar.update()
    return len(to_make)


def current_months(build: Build) -> dict[str, set[str]]:
    """For each monthly asset, the stored months that agree with the evidence and the settings."""
    current: dict[str, set[str]] = {}
    for step in month_steps(build.method):
        stored = _stored_inputs(build, step)
        wanted = _inputs(build, step, list(stored))
        agreeing = {month for month, inputs in stored.items() if inputs == wanted[month]}
        current[step.name] = agreeing.intersection(*(current[read] for read in step.reads if read in current))
    return current


def require_current_months(build: Build, reads: Sequence[str], months: Sequence[str]) -> None:
    """Refuses to go on from monthly inputs that are missing or out of date."""
    if not set(reads) & set(MonthSteps._fields):
        return
    for asset, current in current_months(build).items():
        if asset in reads and (stale := sorted(set(months) - current)):
            raise PolarityError(
                f"An input is missing or out of date: {asset} for {', '.join(stale)}. "
                "Materialize that first, or run `polarity build`."
            )


def drop_stale_months(build: Build) -> None:
    """A month that no longer agrees with the evidence goes. It is made again when asked for."""
    current = current_months(build)
    for step in month_steps(build.method):
        for month in _stored_inputs(build, step).keys() - current[step.name]:
            _drop_month(build, step, month)


def _replace_month(build: Build, step: MonthStep, month: str, inputs: int) -> None:
    con, rows = build.con, step.compute(build, month)
    with transaction(con), registered(con, "new_rows", rows):
        _drop_month(build, step, month)
        con.execute(f"INSERT INTO {step.name} BY NAME SELECT ? AS month, * FROM new_rows", [month])
        con.execute(
            f"""INSERT INTO partitions
            SELECT $asset, $month, '', $inputs, {content_sql(step.name)}, count(*)
            FROM {step.name} WHERE month = $month""",
            {"asset": step.name, "month": month, "inputs": inputs},
        )


def _drop_month(build: Build, step: MonthStep, month: str) -> None:
    build.note_change(step.name)
    build.con.execute(f"DELETE FROM {step.name} WHERE month = ?", [month])
    build.con.execute("DELETE FROM partitions WHERE asset = ? AND month = ?", [step.name, month])


def _stored_inputs(build: Build, step: MonthStep) -> dict[str, int]:
    made = build.con.execute("SELECT month, inputs FROM partitions WHERE asset = ?", [step.name])
    return dict(made.fetchall())


def _inputs(build: Build, step: MonthStep, months: Sequence[str]) -> dict[str, int]:
    """A month reads the same month of monthly assets, and all months so far of those by stock."""
    if not months:
        return {}
    contents: dict[str, dict[str, int]] = defaultdict(dict)
    for asset, month, content in run_model(build.con, "inputs/month_contents", assets=step.reads).fetchall():
        contents[asset][month] = content
    outside = build.method.outside_inputs
    digests = [outside[read].digest() for read in step.reads if read in outside]

    def inputs_of(month: str) -> int:
        last = step.last_month_read(build, month)
        read = {
            asset: by_month.get(month)
            if asset in MonthSteps._fields
            else sum(content for earlier, content in by_month.items() if earlier <= last)
            for asset, by_month in contents.items()
        }
        return fingerprint(step.name, step.code_version, step.settings(build, month), digests, read)

    return {month: inputs_of(month) for month in months}
