"""The word lists of glin-profanity, and how they are fitted to names."""

import json
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

#: The package's other lists are full of everyday words and first names.
_LANGUAGES = "spanish french german portuguese polish russian".split()
_SHORTEST_FOREIGN = 5

#: Refused even inside a longer word.
ROOTS = """
    fuck fvck phuck cunt shit bitch whore slut nigger nigga faggot hitler penis pussy porn dildo
    twat wanker jizz asshole arsehole bastard retard tranny vagina siegheil whitepower kkk nazi
    blowjob wetback hurensohn
""".split()
#: Real words and names that hold one of the roots, as patterns.
HARMLESS = """
    scunthorpe penistone shit(?=[aeiou][^ds]|[ao]$) (?<=[kr])shit mishit (?<=[aimnu])porn
    ^porn(?=[cnpst][hiar]) slut(?=sk|z) twat(?=er|t) atwat retardant snigger pussycat
    na+z+i(?!s?$) nazz (?<=[kqu]e)nazi ^([ae][li]|[^aeiou])?[aeiou]nazi hnazi
""".split()
#: Refused as words of their own, beside the package's.
WORDS = """
    hitlr nazis nsdap heilhitler meinkampf thirdreich fourthreich blutundehre bloodandsoil
    whitepride aryanpride aryannation aryanbrotherhood kuklux kukluxklan gasthejews killjews
    killalljews waffenss rahowa wpww holohoax zyklonb arbeitmachtfrei fag fags chink gook dyke
    arse piss fck fcuk pedo paedo killyourself kys puta cazzo stronzo vaffanculo chuj хуй сука
""".split()
CODES = r"(?<!\d)(1\W*4\W*8\W*8|88\W*14)(?!\d)|\b(hh|heil|sieg)\W*88\b|\b14\W*words\b|[卐卍]|ϟϟ|ᛋᛋ"
#: Also people's names, so they are refused only beside one of the fillers.
TWO_FACED = """
    dick butt coon coons hooker cumming lolita negro hoe semen shota guro santorum dyke poon
    quim boner busty tit
""".split()
#: What abuse is padded with.
FILLERS = """
    big huge my your ur mr lil fat dumb head face hole lover licker sucker eater master king
    lord boy girl man suck lick eat kiss you xx xxx
""".split()
#: On the package's lists, but no reason to refuse a name.
MILD = """
    bs mf xx xxx wtf omfg lmfao suck sucks simp snatch escort domination hardcore tiedup girlon
    bigblack twinkie snowballing shrimping jellydonut cornhole skeet scat spunk swinger sm
    bastinado nawashi tastemy taintedlove concha martillo infierno maldito heroina marica ramera
    bander bosser bourre bourree bitte folle gerbe gerber pedale peter tanche veuve trique conne
    drague bonze kimme mufti rosette poppen popel schiesser lummel amador aranha ariano burro
    cerveja comer inferno pinto torneira bissexual heterosexual homosexual lesbica homemgay
    jajko jajeczko verga bordel cailler gueule
""".split()

TITLES = """
    admin admins administrator sysadmin moderator moderators webmaster pacer administrador
    administrateur moderador moderateur админ администратор модератор 管理员 管理者
""".split()
#: A name made of these alone passes for the site's. An office can still hold a "Staff Cup".
OFFICIAL = "elevens official staff support system team mod mods help site the".split()

_ENDINGS = r"c\W*[o0]\W*m|n[e3]t|[o0]rg|xyz"
ADDRESS = (
    rf"https?\W|\bwww\b|\w\W*(\.|。|\bdot\b)\W*({_ENDINGS})\b|\wdot({_ENDINGS})\b|\bt\.me\b"
    r"|\w\W+(\.|dot)\W+(gg|io|ru|tv)\b"
    r"|\w\w[.。](io|gg|tv|ru|cn|co|uk|de|fr|nl|eu|us|me|ly|cc|info|biz|app|dev|top|site|online"
    r"|shop|store|club|link|live|bet|casino|vip|win|xxx)\b"
)


@cache
def listed(language: str) -> list[str]:
    """Read as data: importing the package would add a fifth of a second to every start."""
    folder = Path(str(distribution("glin-profanity").locate_file("glin_profanity/data")))
    words: list[str] = json.loads((folder / f"dictionaries/{language}.json").read_bytes())["words"]
    return words


def foreign() -> list[str]:
    """The short ones are names in some other language."""
    return [word for each in _LANGUAGES for word in listed(each) if len(word) >= _SHORTEST_FOREIGN]
