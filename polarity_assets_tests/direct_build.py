"""Runs the steps one after another, for tests that need a built home without waiting for Dagster."""

from polarity_assets.steps.by_month import dictionary_steps
from polarity_assets.steps.by_stock import evidence_steps, require_closed_months
from polarity_assets.steps.cells import make_cells
from polarity_assets.steps.months import make_months
from polarity_assets.steps.publishing import publish_build, settle
from polarity_assets.warehouse.last_build import require_last_build


def build_directly(build, *older_months):
    for step in evidence_steps(build.method):
        make_cells(build, step)
    months = [*older_months, require_closed_months(build)[-1]]
    for step in dictionary_steps(build.method):
        make_months(build, step, months)
    assert settle(build)
    publish_build(build)
    return require_last_build(build.con)
