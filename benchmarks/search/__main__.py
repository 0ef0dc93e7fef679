"""usage: python -m benchmarks.search DATA [PART ...]

docs/minutes-results.md describes DATA.
"""

import sys
from pathlib import Path

from benchmarks.search import names, said_before, scale

PARTS = {"names": (names, "minutes"), "said_before": (said_before, "minutes"), "scale": (scale, "meetings")}

if __name__ == "__main__":
    if not (folders := [Path(argument) for argument in sys.argv[1:] if argument not in PARTS]):
        print("Search: skipped, since no data folder was given.")
        sys.exit()
    for name in [argument for argument in sys.argv[1:] if argument in PARTS] or PARTS:
        print(f"\n### {name}\n")
        part, folder = PARTS[name]
        part.main(folders[0] / folder)
