import pytest

from polarity_assets.text.inflections import inflections


@pytest.mark.parametrize(
    ("word", "forms"),
    [
        ("rise", "rise risen rises rising rose"),
        ("buyback", "buyback buybacks"),
        ("outperform", "outperform outperformed outperforming outperforms"),
        ("market", "market marketed markets"),
        ("undergo", "undergo undergoes undergoing undergone underwent"),
        ("acme", "acme"),
    ],
)
def test_the_forms_are_those_that_read_as_the_lemma(word, forms):
    assert sorted(inflections(word)) == forms.split()
