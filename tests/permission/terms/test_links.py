import pytest

from dogdays.documents import Document
from dogdays.permission.terms.links import terms_links

SITE = "https://club.example"


def links(markup):
    return terms_links(Document(f"<html>{markup}".encode(), f"{SITE}/termine/"))


@pytest.mark.parametrize(
    ("label", "binding"),
    [
        ("Nutzungsbedingungen", True),
        ("Impressum / AGB", True),
        ("Conditions générales d’utilisation", True),
        ("Terms &amp; Conditions", True),
        ("TERMS", True),
        ("Käyttöehdot", True),
        ("Пользовательское соглашение", True),
        ("ご利用規約", True),
        ("Impressum &amp; Datenschutz", False),
        ("Mentions légales", False),
        ("Aviso legal", False),
    ],
)
def test_by_label(label, binding):
    assert links(f'<a href="/?p=4#top">{label}</a>') == [(f"{SITE}/?p=4", binding)]


@pytest.mark.parametrize(
    "markup",
    [
        '<a href="/a">Glossary of agility terms</a>',
        '<a href="/b">Teilnahmebedingungen</a>',
        '<a href="/c">Datenschutz</a>',
        '<a href="https://policies.google.com/terms">Terms of Service</a>',
        '<a href="mailto:info@club.example">Impressum</a>',
        '<link rel="stylesheet" href="/legal.css">',
    ],
)
def test_other_links(markup):
    assert links(markup) == []


def test_by_file_name_or_relation_once_each_and_terms_first():
    markup = '<a href="/impressum.html"><img></a><a href="/impressum.html">Impressum</a>'
    markup += '<link rel="terms-of-service" href="https://portal.example/t">'
    assert links(markup) == [("https://portal.example/t", True), (f"{SITE}/impressum.html", False)]


def test_many_terms_leave_room_for_the_imprint():
    found = links("".join(f'<a href="/{n}">AGB</a>' for n in range(9)) + '<a href="/i">Impressum</a>')
    assert [link.binding for link in found] == [True, True, True, False]
