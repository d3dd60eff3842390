import pytest

from polarity_assets.scoring.supervised.target import mask_target, target_clauses


@pytest.mark.parametrize(
    ("company", "text", "masked"),
    [
        ("Amazoncom Inc", "Amazon's sales rise", "Acme's sales rise"),
        ("Amazon", "AMAZON beats, and Amazon hires", "Acme beats, and Acme hires"),
        ("Nestle S.A.", "Nestlé cuts jobs", "Acme cuts jobs"),
        ("JP Morgan", "JPMorgan is fined", "Acme is fined"),
        ("Royal Bank of Scotland Group plc", "RBS loses", "Acme loses"),
        ("Norvik Asset Management", "Norvik sees outflows", "Acme sees outflows"),
        ("Norvik", "MarketsNorvik up", "Markets Acme up"),
        ("Norvik", "Norviks profit falls", "Acme profit falls"),
        ("Bank of America", "Bank of England holds", "Bank of England holds"),
        ("BP", "BPost strikes", "BPost strikes"),
        ("Norvik", "Acme sues Norvik", "Apex sues Acme"),
        ("", "Acme gains", "Apex gains"),
        ("(.*", "Shares fall", "Shares fall"),
    ],
)
def test_masking(company, text, masked):
    assert mask_target(text, company) == masked


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("Norvik gains as Acme recalls cars", "Acme recalls cars"),
        ("Acme: sales fall, Norvik gains", "Acme; sales fall"),
        ("Oil falls, gold gains", "Oil falls, gold gains"),
    ],
)
def test_the_targets_clauses(text, clauses):
    assert target_clauses(text) == clauses
