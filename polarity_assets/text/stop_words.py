"""English function words. They include "up", "down" and "not", as the paper's method expects."""

STOP_WORDS = frozenset(
    """
    a an the this that these those each every either neither some any no all both few many much more most
    less least several such other others another own same enough

    i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself
    she her hers herself it its itself they them their theirs themselves who whom whose which what whoever
    whatever whichever anybody anyone anything everybody everyone everything nobody none nothing somebody
    someone something

    am is are was were be been being have has had having do does did doing done
    can cannot could may might must ought shall should will would

    aboard about above across after against along alongside amid amidst among amongst around as at atop
    before behind below beneath beside besides between beyond by despite down during except for from in
    inside into near of off on onto out outside over per since than through throughout till to toward
    towards under underneath unlike until unto up upon versus via vs with within without

    and but or nor so yet although because if once though unless whereas whether while whilst

    again ago almost already also always else even ever hence here how however instead just never not now
    often only perhaps quite rather still then there thereby therefore thus too very when whenever where
    whereby wherever why etc

    one two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty hundred
    thousand million billion trillion tens hundreds thousands millions billions trillions
    """.split()  # noqa: SIM905
)
