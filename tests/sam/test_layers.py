import json
import re
import subprocess
from pathlib import Path

import pytest

from minutewise import keywords, minutes
from tests.sam.artifacts import BUILD, LAMBDA_PYTHON, ROOT, import_path, names

LAYERS = [BUILD / name / "python" for name in names("LayerVersion")]
LAMBDA_UNZIPPED_BYTES = 250 * 2**20
ELF_X86_64 = 62

# Libraries load much of their code and data on first use, so only using them shows that pruning left enough.
EVERY_METHOD = """
import json
from minutewise import extract_keywords, keywords, minutes, relate

texts = {
    "english": ["The proximity sensor of the smart phone raises an alert.",
                "We measured the proximity sensor on the smart foam.", "The summer party needs a cake."],
    "japanese": ["スマートフォンの近接センサーが警告を出します。", "近接センサーの距離をスマートフォンで測りました。",
                 "夏の祭りにはケーキが必要です。"],
    "german": ["Der Sensor des Telefons löst einen Alarm aus, wenn er bedeckt ist.",
               "Wir haben die Reichweite des Sensors mit dem Telefon gemessen.", "Das Fest braucht noch einen Kuchen."],
}
answers = {}
for language, (first, second, third) in texts.items():
    for method in keywords.METHODS:
        [interval] = extract_keywords(first, method=method, language=language)
        answers[f"{language} {method}"] = [keyword.word for keyword in interval.keywords]
    for method in minutes.METHODS:
        result = relate({"a": first, "b": second, "c": third}, method=method, language=language)
        answers[f"{language} {method}"] = [round(result.similarity("a", "b"), 4), len(result.threads)]
print(json.dumps(answers))
"""


def files(folders, pattern="*"):
    return [path for folder in folders for path in folder.rglob(pattern) if path.is_file()]


@pytest.mark.parametrize("function", names("Function"))
def test_a_function_fits_in_lambda_with_its_layers(function):
    size = sum(path.stat().st_size for path in files(import_path(function)))
    assert 0 < size < LAMBDA_UNZIPPED_BYTES


def test_every_binary_is_for_lambdas_python_and_processor():
    binaries = files(LAYERS, "*.so") + files(LAYERS, "*.so.*")
    modules = [path.name for path in binaries if not path.parent.name.endswith(".libs")]
    assert modules
    assert [name for name in modules if not name.endswith((".cpython-313-x86_64-linux-gnu.so", ".abi3.so"))] == []
    headers = {path.read_bytes()[:20] for path in binaries}
    assert {(header[:4], header[18]) for header in headers} == {(b"\x7fELF", ELF_X86_64)}
    assert files(LAYERS, "*.dylib") + files(LAYERS, "*.pyd") == []


def test_every_module_has_bytecode_that_ignores_file_times():
    unchecked_hash = b"\x01\0\0\0"
    compiled = [path.parent / f"__pycache__/{path.stem}.cpython-313.pyc" for path in files(LAYERS, "*.py")]
    assert {path.read_bytes()[4:8] for path in compiled} == {unchecked_hash}


def test_no_layer_names_the_folder_it_was_built_in():
    assert [path for path in files(LAYERS) if str(BUILD).encode() in path.read_bytes()] == []


def test_every_aws_service_that_the_code_calls_keeps_its_model():
    code = "".join(path.read_text() for path in files([ROOT / "shared/minutewise/service", ROOT / "functions"], "*.py"))
    called = set(re.findall(r'client\("([\w-]+)"', code))
    kept = {path.name for path in (BUILD / "CoreLayer/python/botocore/data").iterdir()}
    assert {"s3", "dynamodb"} <= called <= kept


def test_the_layers_alone_give_the_librarys_answers(capsys):
    exec(EVERY_METHOD, {})
    expected = json.loads(capsys.readouterr().out)
    path = {"PYTHONPATH": ":".join(map(str, LAYERS))}
    printed = subprocess.check_output([LAMBDA_PYTHON, "-S", "-B", "-c", EVERY_METHOD], env=path, cwd=Path("/"))
    assert json.loads(printed) == expected
    assert len(expected) == 3 * (len(keywords.METHODS) + len(minutes.METHODS))
