import pytest

from polarity_assets.spellings import canonical_ticker, identities, identity

SPELLINGS = {
    "AAPL": "$AAPL, AAPL US Equity, AAPL UW, AAPL.O, AAPL.OQ, aapl.us, NASDAQ:AAPL, Nasdaq: AAPL, AAPL-US",
    "BRK-B": "BRK.B, BRK/B, BRK B, $brk.b, BRK/B US Equity, BRKb, BRKb.N, NYSE:BRK.B, brk-b.us",
    "VOD.L": "VOD LN Equity, VOD LN, LSE:VOD, LON:VOD, VOD:LN, VOD:LSE, vod.uk, VOD.LSE, XLON:VOD, VOD-GB",
    "BATS.L": "BATS:LSE, LSE:BATS",
    "RY.TO": "TSE:RY, RY.TSE, RY CN Equity",
    "BP.L": "BP/ LN Equity, LSE:BP., BP..L",
    "BT-A.L": "BT/A LN Equity, BT.A.L, LON:BT.A",
    "7203.T": "7203 JP Equity, 7203 JT, TYO:7203, TSE:7203, 7203.jp, 7203.TSE",
    "0700.HK": "700 HK Equity, HKG:0700, HKEX:700, 00700.HK",
    "ADS.DE": "ADS GY Equity, ETR:ADS, XETR:ADS, ADS.XETRA",
    "NESN.SW": "NESN SW Equity, NESN.S, SIX:NESN",
    "000001.SZ": "000001 CH Equity, 000001.SHE",
    "^GSPC": "SPX Index, .SPX, ^spx, GSPC.INDX",
    "BTC-USD": "btc-usd, BTC-USD.CC",
    "EURUSD=X": "EURUSD Curncy, EURUSD.FOREX",
}


@pytest.mark.parametrize("ticker", SPELLINGS)
def test_every_spelling_gives_yahoos(ticker):
    spellings = [ticker, *SPELLINGS[ticker].split(", ")]
    assert {spelling: canonical_ticker(spelling) for spelling in spellings} == dict.fromkeys(
        spellings, ticker
    )


@pytest.mark.parametrize("text", ["0700", "BAC-PL", "A.XYZ", "EURONEXT:AIR", "NORVIK PUMPS INC", "CL=F", ""])
def test_what_cannot_be_read_stays_as_it_is(text):
    assert canonical_ticker(text) == text


def test_a_class_of_shares_abroad_is_one_stock_with_or_without_its_hyphen():
    assert (
        identity("VOLVB SS Equity") == identity("VOLVb.ST") == identity("VOLV-B.ST") != identity("VOLV-A.ST")
    )


def test_a_stated_exchange_gives_a_bare_ticker_its_identity_abroad():
    assert identity("700 HK Equity") in identities("0700", "XHKG")
    assert identities("SAP", "XNYS") == identities("SAP", None) == ["SAP"]
