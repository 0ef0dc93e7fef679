"""Creates the template's resources on moto, including those that its CloudFormation passes over."""

import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import boto3

from minutewise.local import emulator, template

_CREATED_BY_MOTO = {
    "AWS::DynamoDB::Table",
    "AWS::Events::EventBus",
    "AWS::IAM::Role",
    "AWS::Lambda::Function",
    "AWS::S3::Bucket",
    "AWS::SQS::Queue",
}


@dataclass(frozen=True, slots=True)
class Function:
    name: str
    arn: str
    folder: Path
    handler: str
    timeout: int
    environment: dict[str, str]
    retries: int
    is_scheduled: bool


@dataclass(frozen=True, slots=True)
class Deployment:
    stack: str
    endpoint: str
    # By logical id, as in template.yaml.
    functions: dict[str, Function]
    resources: dict[str, Any]

    @property
    def environment(self) -> dict[str, str]:
        """The variables of all functions together, since locally they share a process."""
        return {name: value for function in self.functions.values() for name, value in function.environment.items()}

    def resolved(self, value: Any) -> Any:
        return emulator.resolved(self.stack, value)

    def of_type(self, kind: str) -> dict[str, Any]:
        """The properties of each such resource, by logical id."""
        return {name: resource["Properties"] for name, resource in self.resources.items() if resource["Type"] == kind}

    def connect_buckets(self) -> None:
        """Turn on every bucket's notifications and CORS rules."""
        s3: Any = boto3.client("s3")
        for name, properties in self.of_type("AWS::S3::Bucket").items():
            bucket = self.resolved({"Ref": name})
            if cors := properties.get("CorsConfiguration"):
                s3.put_bucket_cors(Bucket=bucket, CORSConfiguration={"CORSRules": cors["CorsRules"]})
            triggers = self.resolved(properties.get("NotificationConfiguration", {})).get("LambdaConfigurations", [])
            configuration = {"LambdaFunctionConfigurations": [_notification(trigger) for trigger in triggers]}
            s3.put_bucket_notification_configuration(Bucket=bucket, NotificationConfiguration=configuration)


def deploy(token: str, parameters: Mapping[str, str] | None = None) -> Deployment:
    endpoint, stack = emulator.start(), f"minutewise-{secrets.token_hex(4)}"
    body = template.transformed(parameters)
    resources = body["Resources"]
    boto3.client("cloudformation").create_stack(
        StackName=stack,
        TemplateBody=json.dumps(
            {
                "Parameters": body["Parameters"],
                "Conditions": body["Conditions"],
                "Resources": {name: _for_moto(r) for name, r in resources.items() if r["Type"] in _CREATED_BY_MOTO},
            }
        ),
        Parameters=[{"ParameterKey": name, "ParameterValue": value} for name, value in (parameters or {}).items()],
    )
    secret = boto3.client("secretsmanager").create_secret(Name=f"{stack}-token", SecretString=token)["ARN"]
    resources = json.loads(json.dumps(resources).replace('{"Ref": "Token"}', json.dumps(secret)))
    sources = template.source()["Resources"]
    functions = {
        name: _function(stack, name, resources, sources[name]["Properties"])
        for name, resource in resources.items()
        if resource["Type"] == "AWS::Lambda::Function"
    }
    deployment = Deployment(stack, endpoint, functions, resources)
    for properties in deployment.of_type("AWS::StepFunctions::StateMachine").values():
        _create_state_machine(deployment, properties)
    return deployment


def _for_moto(resource: dict[str, Any]) -> dict[str, Any]:
    """Without the properties that moto ignores, or that refer to resources it does not create."""
    unused = {"Environment", "Layers", "LoggingConfig", "ManagedPolicyArns", "NotificationConfiguration", "Policies"}
    properties = {name: value for name, value in resource["Properties"].items() if name not in unused}
    if "Code" in properties:
        properties["Code"] = {"ZipFile": "# The handler runs in this process."}
    return {"Type": resource["Type"], "Properties": properties}


def _function(stack: str, name: str, resources: dict[str, Any], source: dict[str, Any]) -> Function:
    properties = resources[name]["Properties"]
    variables = emulator.resolved(stack, properties["Environment"]["Variables"])
    asynchronous = resources.get(f"{name}EventInvokeConfig", {}).get("Properties", {})
    return Function(
        name=emulator.resolved(stack, {"Ref": name}),
        arn=emulator.resolved(stack, {"Fn::GetAtt": [name, "Arn"]}),
        folder=template.APP / source["CodeUri"],
        handler=properties["Handler"],
        timeout=properties["Timeout"],
        environment={variable: str(value) for variable, value in variables.items()},
        retries=asynchronous.get("MaximumRetryAttempts", 0),
        is_scheduled=any(event["Type"] == "Schedule" for event in source.get("Events", {}).values()),
    )


def _notification(trigger: dict[str, Any]) -> dict[str, Any]:
    """CloudFormation and the S3 API name the same things differently."""
    notification = {"LambdaFunctionArn": trigger["Function"], "Events": [trigger["Event"]]}
    if "Filter" in trigger:
        notification["Filter"] = {"Key": {"FilterRules": trigger["Filter"]["S3Key"]["Rules"]}}
    return notification


def _create_state_machine(deployment: Deployment, properties: dict[str, Any]) -> None:
    """One that moto's CloudFormation creates cannot execute, and has no substitutions."""
    definition = "\n".join(properties["DefinitionString"]["Fn::Join"][1])
    for name, value in deployment.resolved(properties["DefinitionSubstitutions"]).items():
        definition = definition.replace(f"${{{name}}}", value)
    boto3.client("stepfunctions").create_state_machine(
        name=deployment.resolved(properties["StateMachineName"]),
        definition=definition,
        roleArn=deployment.resolved(properties["RoleArn"]),
    )
