import numpy as np

from polarity_assets.methods.reaction.sums import stage_monthly_sums
from polarity_assets_tests.given import given

MONTHS = [f"2023-{month:02}" for month in range(1, 8)]
LEAST = 3.9
TOTALS = f"""SELECT term, sum(weight), sum(reaction_sum) FROM {{}}
    GROUP BY term HAVING sum(weight) >= {LEAST} ORDER BY term"""


def given_month(con, month, random):
    """Phrases so rare that they pass the least weight at all times, or never."""
    terms = [f"rare phrase{number}" for number in random.integers(300, size=200)] + ["word"]
    rows = [
        (term, f"S{at}", random.choice([0.25, 1.0]), random.integers(-3, 4) / 2)
        for at, term in enumerate(terms)
    ]
    columns = "term ticker weight reaction_sum"
    given(con, "binned_corpus", columns, *rows, month=month, closed_month=month, bin=0.0, documents=1)
    con.execute("DELETE FROM partitions WHERE asset = 'binned_corpus' AND month = ?", [month])
    con.execute(
        "INSERT INTO partitions VALUES ('binned_corpus', ?, 'S', 0, ?, 1)", [month, int(random.integers(1e9))]
    )


def test_kept_sums_and_new_or_late_news_add_up_to_the_whole(con):
    random = np.random.default_rng(0)
    for month in [*MONTHS, MONTHS[-1], MONTHS[0]]:
        given_month(con, month, random)
        ((newest,),) = con.sql("SELECT max(month) FROM binned_corpus").fetchall()
        stage_monthly_sums(con, newest, LEAST)
        whole = con.sql(TOTALS.format("binned_corpus")).fetchall()
        assert con.sql(TOTALS.format("monthly_sums")).fetchall() == whole
    kept = {term for (term,) in con.sql("SELECT term FROM earlier_sums").fetchall()}
    assert kept & {term for term, *_ in whole}
    assert {term for term, *_ in whole} - kept
