"""Removes from a layer what no function reads: a function and its layers may unpack to 250 MB at most.

usage: prune.py FOLDER
"""

import shutil
import sys
from pathlib import Path

AWS_SERVICES = {"dynamodb", "events", "lambda", "s3", "secretsmanager", "sqs", "stepfunctions", "sts"}

UNUSED = (
    ".lock",
    "bin",
    "**/tests",
    "**/*.pyi",
    # These two name the folder in which the layer was built.
    "*.dist-info/direct_url.json",
    "*.dist-info/uv_*.json",
    "*.dist-info/RECORD",
    "apsw/sqlite_extra_binaries",
    "minutewise/cli",
    "minutewise/local",
    "minutewise/samples",
    "numpy/_core/include",
    "numpy/f2py",
    "nltk/test",
    "pocketsphinx/model/en-us/en-us",
    "pocketsphinx/model/en-us/en-us-phone.lm.bin",
)


def unused(layer: Path) -> list[Path]:
    models = [path for path in layer.glob("boto*/data/*/") if path.name not in AWS_SERVICES]
    return models + [path for pattern in UNUSED for path in layer.glob(pattern)]


if __name__ == "__main__":
    for path in unused(Path(sys.argv[1])):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
