"""The markets that tickers can name, with each data vendor's codes for them."""

from typing import NamedTuple


class Market(NamedTuple):
    suffix: str
    """Yahoo's, which the store uses. Empty for the United States."""
    calendar: str
    """Its name in exchange_calendars."""
    bloomberg: str = ""
    """As in `VOD LN Equity`. Several codes have spaces between them, here and below."""
    suffixes: str = ""
    """Those of Reuters, Stooq, EODHD and Alpha Vantage, where they differ from Yahoo's."""
    names: str = ""
    """As in `LSE:VOD`: Google's, TradingView's and the press's."""


UNITED_STATES = Market(
    "",
    "XNYS",
    "US UN UW UQ UR UA UP UV",
    "US O OQ N K P PK OB",
    "NYSE NASDAQ AMEX NYSEAMERICAN NYSEARCA NYSEMKT ARCA BATS CBOE NASDAQGS NASDAQGM NASDAQCM NSQ NYQ "
    "OTC OTCMKTS OTCQX OTCQB XNAS XASE ARCX",
)
MARKETS = (
    UNITED_STATES,
    Market("AE", "XDFM", "UH DB", "", "DFM"),
    # Abu Dhabi has no calendar of its own, and keeps the same national holidays as Dubai.
    Market("AD", "XDFM", "DH", "", "ADX XADS"),
    Market("AS", "XAMS", "NA", "", "AMS ENXTAM"),
    Market("AT", "ASEX", "GA", "", "ATHEX"),
    Market("AX", "XASX", "AU AT", "AU", "ASX"),
    Market("BA", "XBUE", "AR", "", "BCBA"),
    Market("BD", "XBUD", "HB", "HU BU BUD", "BET"),
    Market("BK", "XBKK", "TB", "", "SET BKK"),
    Market("BO", "XBOM", "IB", "BSE", "BOM BSE"),
    Market("BR", "XBRU", "BB", "", "EBR ENXTBR"),
    Market("CL", "XBOG", "CB", "", "BVC"),
    Market("CO", "XCSE", "DC", "", "CPH OMXCOP CPSE"),
    Market("DE", "XETR", "GY GR", "XETRA DEX", "ETR XETRA GER XTRA"),
    Market("DU", "XDUS", "", "", "DUS"),
    Market("F", "XFRA", "GF", "FRK", "FRA FWB"),
    Market("BE", "XFRA"),
    Market("HA", "XHAM"),
    Market("HE", "XHEL", "FH", "", "HEL OMXHEX HLSE"),
    Market("HK", "XHKG", "HK", "", "HKG HKEX SEHK"),
    Market("HM", "XHAM", "", "", "HAM"),
    Market("IC", "XICE", "IR", "", "OMXICE"),
    Market("IR", "XDUB", "ID", "I", "ISE"),
    Market("IS", "XIST", "TI", "", "BIST IST"),
    Market("JK", "XIDX", "IJ", "", "IDX"),
    Market("JO", "XJSE", "SJ", "J JSE", "JSE"),
    Market("KL", "XKLS", "MK", "KLSE", "KLSE MYX"),
    Market("KS", "XKRX", "KS KP", "KO", "KRX KOSPI KOSE"),
    Market("KQ", "XKRX", "KQ", "", "KOSDAQ"),
    Market("L", "XLON", "LN", "UK LSE LON", "LSE LON AIM"),
    Market("IL", "XLON", "LI", "", "LSIN"),
    Market("LS", "XLIS", "PL", "", "ELI ENXTLS"),
    Market("MC", "XMAD", "SM SQ", "", "BME MCE"),
    Market("ME", "XMOS", "RM RX", "MM MCX", "MOEX MCX"),
    Market("MI", "XMIL", "IM", "", "BIT MIL"),
    Market("MU", "XFRA"),
    Market("MX", "XMEX", "MM", "", "BMV"),
    Market("NS", "XBOM", "IN IS", "NSE", "NSE XNSE NSEI"),
    Market("NZ", "XNZE", "NZ", "", "NZX NZE"),
    Market("OL", "XOSL", "NO", "", "OSL"),
    Market("PA", "XPAR", "FP", "PAR", "EPA PAR ENXTPA"),
    Market("PR", "XPRA", "CP", "", "PSECZ"),
    Market("PS", "XPHS", "PM", "PSE", "PSE"),
    Market("RG", "XRIS", "LR", "RI", "OMXRSE"),
    Market("RO", "XBSE", "RO", "", "BVB"),
    Market("SA", "BVMF", "BZ", "SAO", "BMFBOVESPA"),
    Market("SG", "XFRA"),
    Market("SI", "XSES", "SP", "", "SGX"),
    Market("SN", "XSGO", "CI", "", "BCS"),
    Market("SR", "XSAU", "AB", "", "TADAWUL"),
    Market("SS", "XSHG", "CG CH", "SHG SHH SH", "SHA SSE SHSE"),
    Market("ST", "XSTO", "SS", "", "STO OMXSTO OM"),
    Market("SW", "XSWX", "SW SE VX", "S VX", "SWX SIX VTX"),
    Market("SZ", "XSHG", "CS", "SHE SHZ", "SHE SZSE XSHE"),
    Market("T", "XTKS", "JP JT", "JP TSE", "TYO JPX"),
    Market("TA", "XTAE", "IT", "", "TLV TASE"),
    Market("TL", "XTAL", "ET", "", "TAL OMXTSE"),
    Market("TO", "XTSE", "CN CT", "TRT", "TSX TSE TOR"),
    Market("CN", "XTSE", "", "", "CNSX"),
    Market("NE", "XTSE", "", "NEO", "NEO"),
    Market("TW", "XTAI", "TT", "", "TPE TWSE"),
    Market("TWO", "XTAI", "", "", "TPEX"),
    Market("V", "XTSE", "CV", "TRV", "TSXV CVE XTSX"),
    Market("VI", "XWBO", "AV", "", "VIE"),
    Market("VS", "XLIT", "LH", "VL", "OMXVSE"),
    Market("WA", "XWAR", "PW", "WAR", "GPW WSE"),
)

# Yahoo's name for an index, with its calendar and its names at Bloomberg, Reuters and Stooq.
INDEXES = {
    "^AEX": ("XAMS", ""), "^ATX": ("XWBO", ""), "^AXJO": ("XASX", "AS51"), "^BFX": ("XBRU", "BEL20"),
    "^BSESN": ("XBOM", "SENSEX"), "^BVSP": ("BVMF", "IBOV"), "^DJI": ("XNYS", "INDU"),
    "^FCHI": ("XPAR", "CAC"), "^FTSE": ("XLON", "UKX"), "^GDAXI": ("XETR", "DAX"),
    "^GSPC": ("XNYS", "SPX INX"), "^GSPTSE": ("XTSE", "SPTSX"), "^HSI": ("XHKG", ""), "^IBEX": ("XMAD", ""),
    "^IXIC": ("XNYS", "CCMP NDQ"), "^KS11": ("XKRX", "KOSPI"), "^N225": ("XTKS", "NKY NKX"),
    "^NDX": ("XNYS", ""), "^NSEI": ("XBOM", "NIFTY"), "^NYA": ("XNYS", ""), "^OMX": ("XSTO", "OMXS30"),
    "^RUT": ("XNYS", "RTY"), "^SSMI": ("XSWX", "SMI"), "^STI": ("XSES", ""), "^STOXX": ("XETR", "SXXP"),
    "^STOXX50E": ("XETR", "SX5E"), "^TWII": ("XTAI", "TWSE"),
}  # fmt: skip
