import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from dogdays.documents import Document
from dogdays.lexicon import LANGUAGES
from dogdays.permission.terms.scan import clause_key, scan
from dogdays.permission.terms.vocabulary import lists

FORBIDDING = [
    ("de", "Das automatisierte Auslesen dieser Seiten ist ohne unsere Zustimmung untersagt."),
    ("de", "Die Termine dürfen weder maschinell abgerufen noch in andere Kalender übernommen werden."),
    ("de", "Der Einsatz von Webcrawlern, z. B. zum Aufbau eigener Kalender, ist nicht gestattet."),
    (
        "de",
        "Der Verein behält sich die Nutzung seiner Inhalte für Text und Data Mining im Sinne von § 44b vor.",
    ),
    ("de", "Eine automatisierte Abfrage der Datenbank bedarf der schriftlichen Genehmigung des Verbands."),
    ("de", "Sie verpflichten sich, keine Bots oder Skripte auf dieser Website einzusetzen."),
    ("de", "Wir setzen auf faire Nutzung. Manche lesen die Termine mit Crawlern aus. Das ist nicht erlaubt."),
    ("fr", "L’utilisateur s’interdit toute extraction automatisée des données du site."),
    ("fr", "Vous vous engagez à ne pas utiliser de robot pour consulter le calendrier."),
    ("fr", "L'aspiration du site, même partielle, est strictement interdite."),
    ("en", "You agree not to access the calendar through any automated means."),
    ("en", "No part of this site may be scraped or stored in a database."),
    ("en", "Use of spiders requires the prior written permission of the club."),
    ("en", "You will not collect email addresses or other content from the site using bots."),
    (
        "en",
        "You confirm that you are a person and are not using any robot, spider or similar tool on the site.",
    ),
    ("en", "Automated queries of any sort are a violation of the terms of this site."),
    ("fr", "Vous ne collecterez pas les données de ce site ou de ses pages par des moyens automatisés."),
    ("it", "È vietato estrarre i contenuti del sito con strumenti automatici."),
    ("es", "Queda prohibido el uso de sistemas automatizados para extraer los datos de este sitio."),
    ("nl", "Het is niet toegestaan de gegevens van deze website geautomatiseerd uit te lezen."),
    ("ca", "No es permet l'extracció automatitzada dels continguts d'aquest lloc web amb cap eina."),
    ("pt", "Não é permitida a recolha automatizada dos conteúdos deste site sem a nossa autorização."),
    ("sv", "Det är inte tillåtet att hämta innehåll från webbplatsen med robotar och andra verktyg."),
    ("da", "Det er ikke tilladt at indsamle indhold fra hjemmesiden automatisk uden vores samtykke."),
    ("nb", "Det er ikke tillatt å hente innhold fra nettstedet ved hjelp av automatiske tjenester."),
    ("fi", "Sivuston sisällön automaattinen kerääminen on kielletty ilman lupaa, ja se koskee myös kuvia."),
    ("pl", "Zabronione jest automatyczne pobieranie treści z serwisu bez zgody, która jest wymagana."),
    ("cs", "Automatizované stahování obsahu těchto stránek je bez našeho souhlasu zakázáno."),
    ("sk", "Automatizované sťahovanie obsahu, ktorý je na stránke alebo v nej, nie je pre vás povolené."),
    ("hu", "Tilos az oldal tartalmának automatizált letöltése és az adatok gyűjtése."),
    ("ru", "Запрещается автоматизированный сбор информации с сайта без согласия администрации."),
    ("ja", "当サイトのコンテンツをスクレイピングにより取得することを禁止します。"),
]
HARMLESS = [
    "Alle Angaben ohne Gewähr. Beim Besuch der Seite werden automatisch Protokolldaten gespeichert.",
    "Die Inhalte dieser Seiten unterliegen dem Urheberrecht. Vervielfältigung und Verbreitung bedürfen der"
    " schriftlichen Zustimmung. Downloads und Kopien sind nur für den privaten Gebrauch gestattet.",
    "Der Nutzung der im Impressum veröffentlichten Kontaktdaten für nicht angeforderte Werbung wird hiermit"
    " widersprochen. Wir behalten uns rechtliche Schritte gegen Spam-Mails vor.",
    "Das automatisierte Auslesen der E-Mail-Adressen für Werbung ist untersagt.",
    "Diese E-Mail-Adresse ist vor Spambots geschützt und darf nicht für Werbung genutzt werden.",
    "Mit reCAPTCHA prüfen wir, ob ein Mensch oder ein Bot das Formular nutzt; dem können Sie widersprechen.",
    "Der Verein bot früher Kurse an, die ohne Zustimmung des Vorstands nicht mehr stattfinden dürfen.",
    "Ohne Ihre Einwilligung werden personenbezogene Daten nicht automatisch erfasst oder ausgewertet.",
    "Die Mitgliedschaft verlängert sich automatisch. Der Zugriff auf fremde Konten ist verboten.",
    "Toute reproduction du site, par quelque procédé que ce soit, est interdite sans notre autorisation.",
    "Un robot d’appel peut vous contacter, et vous ne pouvez pas choisir l’heure de cet appel.",
    "Search engines and their crawlers are welcome to index all of the pages of this site.",
    "If you do not pay, your access to the members' area will automatically end.",
    "We are not responsible for copies that search engine robots have made of the site.",
    "Accounts that are registered by bots or other automated methods are not permitted.",
    "Your account may be subject to automatic suspension and you will not be able to access your files.",
    "Het is niet toegestaan om uw hond op het veld een bot te geven.",
]
WORDINGS = tomllib.loads(Path(__file__).with_name("clauses.toml").read_text("utf-8"))
BAN = "use a crawler on the pages of this site"


def scanned(text):
    return scan(Document(text.encode()))


@pytest.mark.parametrize(("language", "sentence"), FORBIDDING)
def test_forbidding_clauses(language, sentence):
    found = scanned(sentence)
    assert found.forbids and found.clause in sentence and found.language == language


@pytest.mark.parametrize("language", WORDINGS["forbidding"])
@pytest.mark.parametrize("kind", WORDINGS)
def test_the_many_wordings_of_real_terms(kind, language):
    preamble = {
        "en": "These terms apply to the use of this site and to all of the services that we offer.",
        "fr": "Les présentes conditions régissent le site et les services que nous y proposons.",
        "de": "Diese Bedingungen gelten für die Nutzung der Website und für alle Dienste auf ihr.",
        "it": "Le presenti condizioni regolano l'uso di questo sito e dei servizi che sono offerti.",
        "es": "Las presentes condiciones regulan el uso de este sitio y de los servicios que se ofrecen.",
        "nl": "Deze voorwaarden zijn van toepassing op het gebruik van de website en op alle diensten.",
    }[language]
    texts = WORDINGS[kind][language]
    assert [
        text for text in texts if scanned(f"{preamble}\n\n{text}").forbids != (kind == "forbidding")
    ] == []


POINTER = "<html><nav><a href=/agb>AGB</a></nav><p>Hier finden Sie die Bedingungen für die Nutzung der Seite."
LONG = "<p>Die Termine sind ohne Gewähr und können sich noch ändern." * 30


@pytest.mark.parametrize(
    ("markup", "onward", "only_points"),
    [
        (POINTER + "<a href=/f/17.pdf>Download</a>", ["/f/17.pdf"], True),
        (POINTER + "<iframe src=/text.html></iframe>", ["/text.html"], True),
        (POINTER + "<a href=/recht/2027>Nutzungsbedingungen 2027</a>", ["/recht/2027"], True),
        (POINTER + "<a href=/antrag.pdf>Antrag</a><a href=/AGB_2027.pdf>lesen</a>", ["/AGB_2027.pdf"], True),
        ("<html><frameset><frame src=/menu><frame src=/text></frameset>", ["/menu", "/text"], True),
        (POINTER + LONG + "<a href=/agb.pdf>AGB als PDF</a>", ["/agb.pdf"], False),
        (POINTER + LONG + "<a href=/antrag.pdf>Antrag</a>", [], False),
        (POINTER + "<iframe src=https://www.google.com/maps/embed></iframe>", [], False),
        (POINTER + "<a href=/agb#oben>AGB</a><footer><a href=/a.pdf>Satzung</a></footer>", [], False),
    ],
    ids=range(9),
)
def test_a_page_that_points_to_its_terms_says_where(markup, onward, only_points):
    found = scan(Document(markup.encode(), "https://club.example/agb"))
    assert found.onward == tuple(f"https://club.example{path}" for path in onward)
    assert (found.only_points, found.readable) == (only_points, not only_points)


@pytest.mark.parametrize("text", HARMLESS)
def test_harmless_clauses(text):
    found = scanned(text)
    assert found.readable and not found.clauses


@pytest.mark.parametrize(
    "text",
    [
        f"<html><p>You may <b>not</b>:<ul><li><p>Sell tickets.<li><p>{BAN.capitalize()}.</ul>",
        f"<html><p>You may not<br>a) sell tickets<br>b) {BAN}",
        f"<html><h2>Prohibited uses</h2><ol><li>Selling tickets<li>To {BAN}</ol>",
        f"You may **not**:\n\n1\\. do these things:\n    * sell tickets\n    * [{BAN}](https://club.example/)",
        f"You may not:\r\n\r\nSell tickets.\r\n\r\n{BAN.capitalize()}.",
        f"You may not:\n(a)\nSell tickets;\n(b)\n{BAN.capitalize()}.",
        "Visitors of the site and of all the services that belong to it must\nnot use a craw-\nler on it.",
        "<html><p>You must\n   not use a craw&shy;ler on the pages of this site.",
    ],
)
def test_layouts(text):
    assert "crawler" in scanned(text).clause


@pytest.mark.parametrize(
    "text",
    [
        f"<html><p>You may not:<ul><li>sell tickets</ul><p>Anyone is free to {BAN}.",
        f"You may not:\n- sell tickets\n\nYou may:\n- {BAN}",
        f"# Prohibited uses\n\nSelling tickets.\n\n# Search engines\n\nThey {BAN}.",
        f"<html><p>These are the terms of the club.<script>// you may not {BAN}</script>",
    ],
)
def test_a_prohibition_ends_with_its_list(text):
    assert not scanned(text).forbids


def test_every_clause_is_given_and_a_second_language_is_scanned_too():
    text = "Die Angaben auf dieser Seite sind ohne Gewähr und werden von uns gepflegt.\n\n" * 60
    text += f"{FORBIDDING[0][1]}\n\n" + "Les informations de ce site sont données pour le club.\n\n" * 50
    assert scanned(text + FORBIDDING[7][1]).clauses == (FORBIDDING[0][1], FORBIDDING[7][1])


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        (b"<html><nav>Start Termine Verein Kontakt und mehr</nav><h1>AGB</h1><div id=app></div>", "no text"),
        ("Απαγορεύεται η αυτοματοποιημένη πρόσβαση σε αυτόν τον ιστότοπο.".encode(), "language"),
        (
            "Bu sitenin içeriğinin otomatik araçlarla toplanması ve kopyalanması yasaktır.".encode(),
            "language",
        ),
        (b"%PDF-1.7 broken", "PDF"),
        (b"PK\x03\x04", "office"),
        (b"word " * 500_000, "limit"),
    ],
    ids=range(6),
)
def test_terms_that_cannot_be_scanned_say_why(body, problem):
    found = scan(Document(body))
    assert not found.readable and problem in found.problem


def test_pdf():
    lines = b"(You agree that you will not) Tj 0 -14 Td (use a crawler on this site.) Tj"
    body = b"""%%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 400]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj
4 0 obj<<>>stream
BT /F 12 Tf 20 300 Td %s ET
endstream endobj
trailer<</Root 1 0 R>>"""
    assert scan(Document(body % lines)).clause == "You agree that you will not use a crawler on this site."


def test_a_clause_keeps_its_key_until_its_words_change():
    assert clause_key("Crawler sind  verboten.") == clause_key("CRAWLER sind verboten")
    assert clause_key("Crawler sind verboten.") != clause_key("Crawler sind streng verboten.")


def test_every_language_has_its_lists():
    assert set(lists()) == set(LANGUAGES) == {language for language, _ in FORBIDDING}
    for language, words in lists().items():
        assert lists()["sv"].keys() <= words.keys() <= lists()["en"].keys() and all(words.values())
        assert language not in WORDINGS["forbidding"] or words.keys() == lists()["en"].keys()


def test_the_command(tmp_path):
    (file := tmp_path / "terms.md").write_text(FORBIDDING[0][1], "utf-8")
    command = [sys.executable, "-m", "dogdays", "terms", file, "--json"]
    answer = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert (answer["forbids"], answer["clause"]) == (True, FORBIDDING[0][1])
