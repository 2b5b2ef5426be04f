"""Check the robots.txt reader against a file of expectations, one JSON object a line.

Usage: python tools/score_robots.py CASES.jsonl. Exits 1 unless every `standard` case gives its answer.
"""

import base64
import json
import sys
from pathlib import Path

from dogdays.permission.robots import Robots


def main(path: str) -> int:
    cases = [json.loads(line) for line in Path(path).read_text("utf-8").splitlines()]
    standard = [case for case in cases if case["standard"]]
    wrong = 0
    for case in standard:
        robots = Robots.parse(200, base64.b64decode(case["robots_b64"]), case["agent"])
        if robots.verdict(case["url"]).allowed != case["allowed"]:
            wrong += 1
            print(f"{case['id']}: want allowed={case['allowed']} for {case['url']}")
    print(f"{len(standard) - wrong} of {len(standard)} standard cases")
    return 1 if wrong or not standard else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
