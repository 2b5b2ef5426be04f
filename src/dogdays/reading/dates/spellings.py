"""Rare ways to write a date, brought into a usual one. The mask keeps its length."""

import re

_ODD = re.compile(
    r"""(?<![\d.:])\d\d?(?:\s?[|·•]\s?[01]\d\s?[|·•]\s?(?:20)?[1-4]\d)(?![\d:])  # 13 | 03 | 2027
      | (?<=W[ ])\d\d\|[01]\d(?![\d|])  # Sat 13|03
      | (?<=W[ ])\d\d[ ](?:0[1-9](?:[ ][1-4]\d)?|1[0-2][ ][1-4]\d)$  # Sat 13 03 27""",
    re.X,
)
_BETWEEN_NUMBERS = re.compile(r"[|·•]|(?<=\d) (?=\d)")
_MONTH_AS_LABEL = re.compile(r"[MX]++(?=: \d\d?[.,])")  # "May: 1, 2, 16"
_DUTCH = re.compile(r"(?:W++\.?,? )?(\d\d?)-(0[1-9]|1[0-2])(?![-./:\d]|\s?[MXHU])")  # "za 13-03"
_LONGEST_RANGE = 3


def respelt(mask: str, language: str) -> str:
    if ("W" in mask or "|" in mask or not mask.isascii()) and (odd := _ODD.search(mask)):
        return mask[: odd.start()] + _BETWEEN_NUMBERS.sub("/", odd[0]) + mask[odd.end() :]
    if month := _MONTH_AS_LABEL.match(mask):
        return f"{month[0]} {mask[month.end() + 1 :]}"
    if language == "nl" and (day := _DUTCH.match(mask)):
        is_range = day[2][0] == "1" and 0 < int(day[2]) - int(day[1]) <= _LONGEST_RANGE
        return mask if is_range else mask.replace("-", "/", 1)
    return mask
