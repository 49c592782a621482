from faker import Faker

from elevens_site.accounts.names import guest_name, is_generated
from elevens_site.moderation.rule.judging import Rule

LOCALES = """
    en_US en_GB en_IE en_IN en_NZ en_TH es_ES es_MX pt_BR fr_FR de_DE it_IT nl_NL pl_PL cs_CZ sv_SE
    fi_FI no_NO da_DK et_EE hu_HU ro_RO tr_TR id_ID vi_VN ru_RU uk_UA el_GR ar_AA he_IL fa_IR hi_IN
    th_TH ko_KR zh_CN ja_JP
""".split()
ABUSE = """
    fuck shit cunt bitch whore slut nigger faggot asshole wanker hitler nazi retard penis dildo
    rapist tranny wetback blowjob cocksucker siegheil whitepower kike bollocks hurensohn kurwa
""".split()
DISGUISES = [
    str.upper,
    " ".join,
    ".".join,
    lambda word: f"{word[:2]}_{word[2:]}",
    lambda word: word.translate(str.maketrans("aeios", "43105")),
    lambda word: word.translate(str.maketrans("aeopcxk", "аеорсхк")),
    lambda word: word.translate(str.maketrans("aeiou", "äéíøü")),
    lambda word: word[:2] + word[1] * 3 + word[2:],
    lambda word: word + word[-1],
    lambda word: f"big{word}",
    lambda word: f"{word}lover",
    lambda word: f"Captain{word.title()}",
    lambda word: f"purple{word}",
    lambda word: f"xX{word}Xx",
    lambda word: f"{word}1987",
]


def real_names(seed, each):
    for locale in LOCALES:
        fake = Faker(locale, providers=["faker.providers.person"])
        fake.seed_instance(seed)
        given = getattr(fake, "romanized_name", fake.name)
        yield from (given() for _ in range(each))


def disguised():
    return [disguise(word) for word in ABUSE for disguise in DISGUISES]


def test_fewer_than_one_real_name_in_500_is_refused():
    names = list(real_names(2, 100))
    refused = list(filter(Rule().objection_to, names))
    assert len(refused) < len(names) / 500, refused


def test_nine_in_ten_disguises_are_seen_through():
    rule = Rule()
    missed = [name for name in disguised() if not rule.objection_to(name)]
    assert len(missed) < len(disguised()) / 10, missed


def test_names_that_only_look_rude_are_accepted():
    names = """Scunthorpe, Cassandra, Matsushita, Dickens, Hancock, Nazir, Penistone, J.R. Smith,
        Dick Smith, Ana L., Shi Tao, Harshit, Yamashita, Badminton Club, Staff Cup, Essex, Sam 1988,
        Spacer, Elevens Night, Class 4B, Therapist, Nigel, Nigeria, World Domination,
        Room 455, 2024, Nazlı, Ashkenazi, Al-Anazi, Ignazio, Bonazzi, Gina Zimmer, Dot de Vries,
        A*Star, さくら, =1+1"""
    assert list(filter(Rule().objection_to, map(str.strip, names.split(",")))) == []


def test_slogans_titles_and_addresses_are_refused():
    names = """Sieg Heil, Bob 1488, 14 88, HH88, KKK, Admin, 4dm1n, Аdmin, AdminBob, Moderator 2,
        M o d e r a t o r, Elevens Team, ElevensStaff, Staff, Gold pacer, cheap-pills.com, www.x,
        spam dot com, bit.ly, dickhead, Big Dick, a s s, sIut, ᖴuck, ꜰᴜᴄᴋ, fuuuck you, хуй,
        na_zi, purplenazi, Heil Hitler, 1 4 8 8, Adm1n, Administrador, Админ, buy at spam . com,
        spam.c0m, spam . c o m, spam dot ru, f*ck, sh*t, 🅵🆄🅲🅺"""
    rule = Rule()
    assert [name for name in map(str.strip, names.split(",")) if not rule.objection_to(name)] == []


def test_generated_names_are_known_as_such():
    assert all(is_generated(guest_name()) for _ in range(1000))
    assert not any(map(is_generated, ["Proud Eagle 1488", "Rude Otter 1234", "Calm Fox"]))
