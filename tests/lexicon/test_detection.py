import pytest

from dogdays.lexicon import detect_language

SENTENCES = {
    "de": "Wir freuen uns auf die Prüfung am Samstag und bitten um Meldung bis zum Freitag.",
    "fr": "Le concours aura lieu dimanche sur le terrain du club, et les engagements sont ouverts.",
    "en": "The trial will be held on Saturday, and entries are open to all dogs.",
    "nl": "De wedstrijd is op zaterdag en de inschrijving is open voor alle honden.",
    "it": "La gara si svolge sabato nel campo della società e le iscrizioni sono aperte.",
    "es": "La prueba se celebra el sábado y las inscripciones están abiertas para los perros.",
    "ca": "La prova es farà dissabte i les inscripcions són obertes per als gossos amb llicència.",
    "pt": "A prova é no sábado e as inscrições estão abertas para os cães do clube.",
    "sv": "Tävlingen är på lördag och anmälan är öppen för alla hundar i klubben.",
    "da": "Prøven bliver holdt lørdag, og tilmelding er åben for alle hunde af klubben.",
    "nb": "Prøven blir holdt lørdag, og påmelding er åpen for alle hunder av klubben.",
    "fi": "Koe on lauantaina ja ilmoittautuminen on auki myös muille.",
    "pl": "Zawody odbędą się w sobotę, a zgłoszenia dla psów są już otwarte.",
    "cs": "Závod se koná v sobotu a přihlášky jsou otevřené pro všechny.",
    "sk": "Preteky sa konajú v sobotu a prihlášky sú otvorené pre všetkých.",
    "hu": "A verseny szombaton lesz, és a nevezés már nyitva van.",
    "ru": "Выставка собак пройдёт в субботу, и регистрация открыта для всех.",
    "ja": "競技会は土曜日に開催されます。",
}
OTHERS = {
    "ro": "Concursul va avea loc sâmbătă pe terenul de la marginea orașului, iar înscrierile sunt deschise.",
    "tr": "Yarışma cumartesi günü kulübün sahasında yapılacak ve kayıtlar da açıktır.",
    "uk": "Виставка собак відбудеться в суботу, і реєстрація відкрита для всіх на сайті.",
    "hr": "Natjecanje se održava u subotu na terenu kluba, a prijave su otvorene za sve pse.",
    "id": "Pertandingan akan diadakan pada hari Sabtu di lapangan klub dan pendaftaran sudah dibuka.",
    "zh": "比赛将于星期六在俱乐部举行。",
}


@pytest.mark.parametrize("language", SENTENCES)
def test_our_languages(language):
    assert detect_language(SENTENCES[language]) == language


@pytest.mark.parametrize("language", OTHERS)
def test_other_languages_are_none_of_ours(language):
    text = " ".join([OTHERS[language]] * 20)
    assert detect_language(text) is None
    assert detect_language(text, language) is None
    assert detect_language(text, "en") is None


def test_the_text_overrules_a_templates_language():
    assert detect_language(SENTENCES["de"], "en-US") == "de"


def test_the_declared_language_stands_where_the_text_tells_nothing():
    assert detect_language("Agility 13.03.2027", "de_AT") == "de"
    assert detect_language("", "no") == "nb"
    assert detect_language("13.03.2027") is None
