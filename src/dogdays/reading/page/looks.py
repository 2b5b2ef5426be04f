"""How an element is likely to look, told from its tag, classes and style without any style sheet."""

import re
from functools import lru_cache

from selectolax.lexbor import LexborNode

from dogdays.reading.records.outline import BUTTON, SIDE, SMALL, STRONG, STRUCK

TAG_MARKS = {
    **dict.fromkeys(("b", "strong", "th", "summary", "caption", "legend", "big"), STRONG),
    **dict.fromkeys(("s", "del", "strike"), STRUCK),
    **dict.fromkeys(("nav", "aside", "footer", "dialog"), SIDE),
    "button": BUTTON,
    "small": SMALL,
}
FOR_SCREEN_READERS = 1 << 10
_MENU = 1 << 11
HIDDEN = 1 << 12
_FOR_MACHINES = 1 << 13
_LONGEST_BADGE = 24
_CLASS_MARKS = (
    (re.compile(r"(?:^|[ _-])(?:btn|button|read-?more)(?: |$)"), BUTTON),
    (
        re.compile(r"(?:^| )(?:sidebar|aside|footer|site-footer|widget-area|comments|comments-area)(?: |$)"),
        SIDE,
    ),
    (re.compile(r"(?:^|[ _-])(?:(?:semi|extra)?bold|h[1-4]|text-[2-9]?xl|display-[1-6])(?: |$)"), STRONG),
    (re.compile(r"strike|line-through|durchgestrichen|(?:^| )barre(?: |$)"), STRUCK),
    (
        re.compile(r"sr-only|screen-reader|visual(?:ly)?-?hid|(?:^| )(?:invisible|sr)(?: |$)"),
        FOR_SCREEN_READERS,
    ),
    # Not where another class shows it again on wider screens.
    (
        re.compile(r"^(?!.*(?::|\bd-(?:sm|md|lg|xl)))(?:.* )?(?:hidden|hide|d-none|\S*-invisible)(?: |$)"),
        HIDDEN,
    ),
    (re.compile(r"structured-data|rich-snippet|datepicker-(?:button|time)"), _FOR_MACHINES),
    (re.compile(r"material-(?:icons|symbols)"), FOR_SCREEN_READERS),
    (re.compile(r"(?:^| )(?:(?:sub-|dropdown-)?menu|navbar-nav|breadcrumbs?|pagination)(?: |$)"), _MENU),
)
_EDITOR_CLASS = re.compile(r"^(?:[cs]\d+(?: |$)|SpellE|GramE|Mso|Apple-)|TextRun|wixui-rich-text|^color_\d")
_SORT_KEY = re.compile(r"\d{4}[\d :T/-]{4,}")
_BOLD_STYLE = re.compile(
    r"font-weight: ?(?:bold|[6-9]00)|font-size: ?(?:[2-6]\dpx|(?:1[5-9]|[2-4]\d)(?:\.\d)?pt)"
)
_MAY_BE_A_DATE = re.compile(r"\d(?:\d\d\d|[./-]\d|\.)|^\D*[A-Z]\w+ \d")


@lru_cache(maxsize=8192)
def marks_of_classes(classes: str) -> int:
    marks, classes = 0, classes.lower()
    for pattern, mark in _CLASS_MARKS:
        if pattern.search(classes):
            marks |= mark
    return marks


@lru_cache(maxsize=2048)
def marks_of_style(style: str) -> int:
    style = style.lower()
    marks = (STRUCK if "line-through" in style else 0) | (STRONG if _BOLD_STYLE.search(style) else 0)
    return marks | (HIDDEN if "display:none" in style.replace(" ", "") else 0)


@lru_cache(maxsize=4096)
def is_from_an_editor(classes: str) -> bool:
    """Word processors and site builders set these on any run of text, even on half a word."""
    return bool(_EDITOR_CLASS.search(classes))


def is_furniture(node: LexborNode, marks: int) -> bool:
    """Menus, and what is said for screen readers, matter only where they may hold a date."""
    if marks & ~(FOR_SCREEN_READERS - 1) == HIDDEN and node.tag != "nav":
        return node.tag not in ("td", "th") and _is_never_shown(node)
    return marks >= _FOR_MACHINES or not _MAY_BE_A_DATE.search(node.text())


def _is_never_shown(node: LexborNode) -> bool:
    """A badge that does not apply, or a key to sort by. Larger hidden parts are only folded away."""
    text = node.text().strip()
    if len(text) > _LONGEST_BADGE:
        return False
    is_key = _SORT_KEY.fullmatch(text) and node.parent and node.parent.text().strip() != text
    return bool(is_key and node.tag == "span") or not any(map(str.isdigit, text))


def is_card(node: LexborNode, tag: str) -> bool:
    """A link or span that is made of several elements is styled as a block."""
    child = node.first_child
    if child is None or child.next is None:
        return False
    if sum(part.tag not in ("br", "img", "svg", "wbr") for part in node.iter()) < 3:
        return False
    return tag == "a" or not node.text(deep=False, strip=True)
