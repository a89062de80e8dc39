"""Verbs of past events, whose day or occasion can go."""

from mdsgui.language.english.vocabulary import whole_words

# Past remarks and deeds, which happened or did not, whatever the day. Not states, habits or amounts.
REMARKS = whole_words(
    """said told announced confirmed reported stated added wrote tweeted posted testified declared revealed
    warned urged called asked argued claimed accused alleged denied insisted suggested acknowledged admitted
    defended criticized criticised condemned denounced blasted slammed praised endorsed dismissed mocked
    hailed apologized apologised pledged promised vowed threatened demanded proposed offered outlined
    responded blamed explained expressed addressed spoke signaled signalled indicated disclosed conceded
    reiterated pressed notified informed cautioned predicted recommended welcomed questioned disputed
    described concluded"""
)
DEEDS = whole_words(
    """voted ruled approved passed rejected blocked upheld overturned signed vetoed ordered agreed decided
    granted adopted ratified advanced imposed lifted declined refused issued released published unveiled
    introduced launched filed sued charged indicted convicted acquitted sentenced pleaded arrested detained
    freed pardoned subpoenaed raided seized named nominated appointed elected picked chose selected fired
    resigned quit ousted met visited arrived returned departed gathered marched joined entered began started
    resumed ended won defeated clinched secured died killed shot attacked struck hit crashed exploded
    collapsed erupted sank sent delivered presented received discovered found identified took made gave held
    became reached moved pushed sought laid dropped pulled withdrew halted suspended canceled cancelled
    postponed stepped came handed dealt submitted awarded fined impeached acquired completed occurred"""
)
