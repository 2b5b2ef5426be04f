"""Ordinary wordings of club sites, in the languages with the shorter word lists."""

import pytest

from dogdays.lexicon.sections import sections
from dogdays.reading.dates import DateRole, grammar
from dogdays.reading.fields import kinds_of, looks_like_venue, status_of

# language: a calendar's heading, a deadline on 3 May, a placing
WORDINGS = {
    "nl": ("Afgelopen toernooien", "Uiterste aanmelddatum: 3 mei 2027", "Beste van het ras"),
    "it": ("Tornei passati", "Termine delle iscrizioni: 3 magg. 2027", "1° Ecc"),
    "es": ("Carreras anteriores", "Último día de inscripción: 3 de mayo de 2027", "Mejor de raza"),
    "ca": ("Pròxims actes", "Fi d'inscripcions: 3 de maig de 2027", "Millor de raça"),
    "pt": ("Próximos torneios", "Término das inscrições: 3 de maio de 2027", "2º lugar"),
    "sv": ("Tidigare konserter", "Sista anm. 3/5 2027", "BIR och cert"),
    "da": ("Afholdte konkurrencer", "Tilmeldingen lukker 3. maj 2027", "2. plads"),
    "nb": ("Tidligere samlinger", "Påmeldingen stenger 3. mai 2027", "1. premie"),
    "fi": ("Menneet kisat", "Ilmo päättyy 3. toukok. 2027", "ERI1 SA ROP"),
    "pl": ("Minione turnieje", "Koniec rejestracji: 3 maja 2027", "Zwycięzca Rasy"),
    "cs": ("Proběhlé turnaje", "Ukončení přihlášek: 3. 5. 2027", "Výborná 1"),
    "sk": ("Pripravované súťaže", "Ukončenie prihlasovania: 3. 5. 2027", "2. miesto"),
    "hu": ("Korábbi rendezvényeink", "Nevezés: 2027. május 3-áig", "Kitűnő I, HPJ"),
    "ru": ("Прошедшие турниры", "Конец регистрации: 3 мая 2027", "2 место"),
    "ja": ("公演", "2027年5月3日消印有効", "優勝"),
}


@pytest.mark.parametrize("language", WORDINGS)
def test_headings_deadlines_and_placings(language):
    heading, deadline, placing = WORDINGS[language]
    assert sections(language).is_only_calendar(heading)
    assert sections(language).tells_placing(placing)
    (found,) = grammar(language).find(deadline)
    assert (found.role, found.first.day, found.first.month) == (DateRole.CLOSES, 3, 5)


@pytest.mark.parametrize(
    ("language", "title", "kind", "status"),
    [
        ("nl", "Nakomelingendag afgeblazen", "breeding", "cancelled"),
        ("it", "Prove su starne rinviate", "hunting", "postponed"),
        ("es", "Se suspende la prueba de campo", "hunting", "cancelled"),
        ("ca", "Concurs caní: aforament complet", "show", "full"),
        ("pt", "Prova de campo remarcada", "hunting", "postponed"),
        ("sv", "Fjällprovet skjuts upp", "hunting", "postponed"),
        ("da", "Gravprøve - alt optaget", "hunting", "full"),
        ("nb", "Lavlandsprøve - fullt booket", "hunting", "full"),
        ("fi", "Erkkari peruuntuu", "show", "cancelled"),
        ("pl", "Konkurs wyżłów - lista pełna", "hunting", "full"),
        ("cs", "OVVR se neuskuteční", "hunting", "cancelled"),
        ("sk", "Chovná prehliadka sa odkladá", "breeding", "postponed"),
        ("hu", "Tenyészvizsga - nincs szabad hely", "breeding", "full"),
        ("ru", "Монопородка - свободных мест нет", "show", "full"),
        ("ja", "支部展（開催見送り）", "show", "cancelled"),
    ],
)
def test_disciplines_and_status(language, title, kind, status):
    assert kinds_of(title, language) == (kind,)
    assert status_of(title, language) == status


@pytest.mark.parametrize(
    ("language", "text"),
    [("cs", "Výstaviště Letňany"), ("it", "Caccia al tesoro"), ("pt", "Parque de Exposições")],
)
def test_lookalikes_name_no_discipline(language, text):
    assert kinds_of(text, language) == ()


@pytest.mark.parametrize(("language", "town"), [("nl", "Nijkerk"), ("hu", "Sződliget")])
def test_a_towns_ending_makes_no_venue(language, town):
    assert not looks_like_venue(town, language)


def test_hungarian_endings_join_a_range():
    (found,) = grammar("hu").find("2027. május 30-tól június 1-jéig")
    assert (found.first.day, found.first.year, found.last.day, found.last.month) == (30, 2027, 1, 6)
