"""The built-in lists of stocks."""

from datetime import date
from typing import NamedTuple


class Stock(NamedTuple):
    ticker: str
    name: str | None = None
    aliases: tuple[str, ...] = ()
    exchange: str | None = None


class Universe(NamedTuple):
    title: str
    members_on: date
    stocks: tuple[Stock, ...]


# Written from general knowledge of the index, and not checked against its provider, STOXX.
_EURO_STOXX_50 = (
    Stock("ADS.DE", "Adidas", (), "XETR"),
    Stock("ALV.DE", "Allianz", (), "XETR"),
    Stock("BAS.DE", "BASF", (), "XETR"),
    Stock("BAYN.DE", "Bayer", (), "XETR"),
    Stock("BMW.DE", "BMW", ("Bayerische Motoren Werke",), "XETR"),
    Stock("DB1.DE", "Deutsche Börse", ("Deutsche Boerse",), "XETR"),
    Stock("DBK.DE", "Deutsche Bank", (), "XETR"),
    Stock("DHL.DE", "DHL Group", ("DHL", "Deutsche Post"), "XETR"),
    Stock("DTE.DE", "Deutsche Telekom", (), "XETR"),
    Stock("ENR.DE", "Siemens Energy", (), "XETR"),
    Stock("IFX.DE", "Infineon Technologies", ("Infineon",), "XETR"),
    Stock("MBG.DE", "Mercedes-Benz Group", ("Mercedes-Benz", "Mercedes"), "XETR"),
    Stock("MUV2.DE", "Munich Re", ("Münchener Rück", "Muenchener Rueck"), "XETR"),
    Stock("RHM.DE", "Rheinmetall", (), "XETR"),
    Stock("SAP.DE", "SAP", (), "XETR"),
    Stock("SIE.DE", "Siemens", (), "XETR"),
    Stock("VOW3.DE", "Volkswagen", ("VW",), "XETR"),
    Stock("AI.PA", "Air Liquide", (), "XPAR"),
    Stock("AIR.PA", "Airbus", (), "XPAR"),
    Stock("BN.PA", "Danone", (), "XPAR"),
    Stock("BNP.PA", "BNP Paribas", ("BNP",), "XPAR"),
    Stock("CS.PA", "AXA", ("Axa",), "XPAR"),
    Stock("DG.PA", "Vinci", (), "XPAR"),
    Stock("EL.PA", "EssilorLuxottica", ("Essilor",), "XPAR"),
    Stock("MC.PA", "LVMH", ("Moët Hennessy Louis Vuitton",), "XPAR"),
    Stock("OR.PA", "L'Oréal", (), "XPAR"),
    Stock("RMS.PA", "Hermès International", ("Hermès",), "XPAR"),
    Stock("SAF.PA", "Safran", (), "XPAR"),
    Stock("SAN.PA", "Sanofi", (), "XPAR"),
    Stock("SGO.PA", "Saint-Gobain", (), "XPAR"),
    Stock("SU.PA", "Schneider Electric", (), "XPAR"),
    Stock("TTE.PA", "TotalEnergies", ("Total",), "XPAR"),
    Stock("AD.AS", "Ahold Delhaize", ("Ahold",), "XAMS"),
    Stock("ADYEN.AS", "Adyen", (), "XAMS"),
    Stock("ASML.AS", "ASML", (), "XAMS"),
    Stock("INGA.AS", "ING Groep", ("ING",), "XAMS"),
    Stock("PRX.AS", "Prosus", (), "XAMS"),
    Stock("WKL.AS", "Wolters Kluwer", (), "XAMS"),
    Stock("ENEL.MI", "Enel", (), "XMIL"),
    Stock("ENI.MI", "Eni", (), "XMIL"),
    Stock("ISP.MI", "Intesa Sanpaolo", ("Intesa",), "XMIL"),
    Stock("RACE.MI", "Ferrari", (), "XMIL"),
    Stock("UCG.MI", "UniCredit", (), "XMIL"),
    Stock("BBVA.MC", "BBVA", ("Banco Bilbao Vizcaya Argentaria",), "XMAD"),
    Stock("IBE.MC", "Iberdrola", (), "XMAD"),
    Stock("ITX.MC", "Inditex", ("Industria de Diseño Textil",), "XMAD"),
    Stock("SAN.MC", "Banco Santander", ("Santander",), "XMAD"),
    Stock("ABI.BR", "Anheuser-Busch InBev", ("AB InBev",), "XBRU"),
    Stock("ARGX.BR", "Argenx", ("argenx",), "XBRU"),
    Stock("NDA-FI.HE", "Nordea Bank", ("Nordea",), "XHEL"),
)

UNIVERSES = {"eurostoxx50": Universe("Euro Stoxx 50", date(2025, 9, 22), _EURO_STOXX_50)}
