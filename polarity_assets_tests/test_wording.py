from polarity_assets.wording import counted, listed, signed


def test_no_signed_zero_and_no_plural_of_one():
    assert [signed(number) for number in (-0.0004, 0.0004, -0.0006)] == ["0.000", "0.000", "-0.001"]
    assert [counted(number, "item") for number in (1, 1000)] == ["1 item", "1,000 items"]
    assert [listed("abc"[:size]) for size in range(4)] == ["", "a", "a and b", "a, b and c"]
