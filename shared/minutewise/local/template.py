"""template.yaml, as CloudFormation sees it after the SAM transform."""

import json
from collections.abc import Mapping
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any

from samtranslator.parser.parser import Parser
from samtranslator.translator.translator import Translator
from samtranslator.yaml_helper import yaml_parse

# A wheel carries the template and the functions; a checkout has them at its root.
_PACKAGED = Path(__file__).with_name("app")
APP = _PACKAGED if _PACKAGED.exists() else Path(__file__).parents[3]

_BASIC_ROLE = "AWSLambdaBasicExecutionRole"


def source() -> dict[str, Any]:
    return deepcopy(_parsed())


@cache
def _parsed() -> dict[str, Any]:
    return dict(yaml_parse((APP / "template.yaml").read_text(encoding="utf-8")))


def transformed(parameters: Mapping[str, str] | None = None) -> dict[str, Any]:
    """What `sam deploy` would upload is replaced by placeholders, and the state machine's definition is inlined."""
    template = source()
    for resource in template["Resources"].values():
        properties = resource.get("Properties", {})
        for name in {"CodeUri", "ContentUri"} & properties.keys():
            properties[name] = "s3://artifacts/placeholder.zip"
        if definition := properties.pop("DefinitionUri", None):
            properties["Definition"] = json.loads((APP / definition).read_text(encoding="utf-8"))
    policies = {_BASIC_ROLE: f"arn:aws:iam::aws:policy/service-role/{_BASIC_ROLE}"}
    return dict(Translator(policies, Parser()).translate(template, dict(parameters or {})))
