"""What a recipe's selectors and paths pick from a document."""

from collections.abc import Iterator
from datetime import UTC, datetime

from selectolax.lexbor import LexborNode

from dogdays.documents import Document, Format, web_address
from dogdays.documents.json_paths import find
from dogdays.reading.entries import plain
from dogdays.reading.recipes.recipe import Fields, Recipe, split_selector
from dogdays.reading.schema.jsonld import parse_block

_LONGEST_VALUE = 4000
_DATES = ("date", "end", "opens", "closes")
_UNIX_TIMES = range(10**9, 5 * 10**9)

Row = dict[str, str]  # by field; "heading" is the heading above it


def data_of(document: Document, script: str) -> list[object]:
    """The JSON values of the document itself, or of the elements that `script` selects."""
    if script and document.format is Format.HTML:
        texts = [node.text() for node in document.tree.css(script)]
    else:
        texts = [document.text.lstrip("\ufeff")] if document.format is Format.JSON else []
    values = []
    for text in texts:
        start = min(filter((-1).__ne__, (text.find("{"), text.find("["))), default=0)  # after `var events =`
        try:
            values.append(parse_block(text[start:].strip().removesuffix(";")))
        except ValueError:
            continue
    return values


def rows_of(document: Document, recipe: Recipe) -> list[Row]:
    if recipe.reads_json:
        return list(_json_rows(document, recipe))
    return list(_html_rows(document, recipe)) if document.format is Format.HTML else []


def next_page(document: Document, recipe: Recipe) -> str | None:
    if recipe.next.startswith("$"):
        found = (value for data in data_of(document, recipe.script) for value in find(data, recipe.next))
        return web_address(next((value for value in found if isinstance(value, str)), None), document.base)
    root = document.tree.root if document.format is Format.HTML else None
    return (row_of(root, {"link": (recipe.next,)}, document.base)["link"] or None) if root else None


def records_of(data: object, path: str) -> list[object]:
    """A path may end at the array of events or at its members."""
    return [each for found in find(data, path) for each in (found if isinstance(found, list) else [found])]


def _json_rows(document: Document, recipe: Recipe) -> Iterator[Row]:
    for data in data_of(document, recipe.script):
        for record in records_of(data, recipe.events):
            if recipe.skip and any(find(record, recipe.skip)):
                continue
            row = {name: json_text(record, name, paths) for name, paths in recipe.fields.items()}
            if "link" in row:
                row["link"] = web_address(row["link"], document.base) or ""
            yield row


def json_text(record: object, name: str, paths: tuple[str, ...]) -> str:
    values = (value for path in paths for value in records_of(record, path))
    return " ".join(filter(None, (_scalar(value, name) for value in values)))[:_LONGEST_VALUE]


def _scalar(value: object, name: str) -> str:
    if isinstance(value, str):
        return value if name == "link" else " ".join(plain(value[:_LONGEST_VALUE]).split())
    if isinstance(value, bool) or not isinstance(value, int | float):
        return ""
    if name in _DATES and isinstance(value, int):
        for seconds in (value, value // 1000):
            if seconds in _UNIX_TIMES:
                return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="minutes")
    return str(value)


def _html_rows(document: Document, recipe: Recipe) -> Iterator[Row]:
    tree = document.tree
    skipped = {node.mem_id for node in tree.css(recipe.skip)} if recipe.skip else set()
    headings = {node.mem_id for node in tree.css(recipe.heading)} if recipe.heading else set()
    heading, seen = "", set()
    for node in tree.css(f"{recipe.events}, {recipe.heading}" if headings else recipe.events):
        if node.mem_id in headings:
            heading = text_of(node)
        elif node.mem_id not in skipped and node.mem_id not in seen:
            seen.add(node.mem_id)
            row = row_of(node, recipe.fields, document.base)
            yield row | {"heading" if "date" in row else "date": heading}


def text_of(node: LexborNode) -> str:
    return " ".join(node.text(separator=" ")[:_LONGEST_VALUE].split())


def row_of(record: LexborNode, fields: Fields, base: str) -> Row:
    row = {}
    for name, selectors in fields.items():
        texts = [text for selector in selectors if (text := _html_text(record, name, selector))]
        row[name] = (
            (web_address(texts[0], base) or "" if texts else "") if name == "link" else " ".join(texts)
        )
    return row


def _html_text(record: LexborNode, name: str, selector: str) -> str:
    css, attribute = split_selector(selector)
    node = record.css_first(css) if css else record
    if node and name == "link" and not attribute:
        node, attribute = node.css_first("[href]"), "href"
    if node is None:
        return ""
    return (node.attrs.get(attribute) or "")[:_LONGEST_VALUE].strip() if attribute else text_of(node)
