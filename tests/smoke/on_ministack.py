"""Deploys the built template to MiniStack on loopback with the real `sam deploy`, and runs the smoke test against it.

usage: make test-ministack
"""

import os
import subprocess
import sys
import tempfile

import boto3

from minutewise.local import template
from minutewise.local.environment import isolate
from tests.sam.artifacts import ROOT, TOOLS
from tests.sam.runners import free_port, serving

STACK = "minutewise"


def ministack(port, folder):
    settings = {
        # Left to itself it listens on every address, opens more ports, and removes containers.
        "BIND_HOST": "127.0.0.1",
        "GATEWAY_PORT": str(port),
        "SFTP_ENABLED": "0",
        "IOT_MTLS_ENABLED": "0",
        "DOCKER_HOST": f"unix://{folder}/none.sock",
        "TMPDIR": folder,
        "LOG_LEVEL": "WARNING",
    }
    return serving([TOOLS / "ministack/bin/ministack"], port, env=os.environ | settings, cwd=folder)


def physical_id(name):
    found = boto3.client("cloudformation").describe_stack_resource(StackName=STACK, LogicalResourceId=name)
    return found["StackResourceDetail"]["PhysicalResourceId"]


def arn_of(function):
    return boto3.client("lambda").get_function_configuration(FunctionName=physical_id(function))["FunctionArn"]


def add_routes(api):
    """MiniStack deploys an HTTP API without the routes and the authorizer that its definition holds."""
    gateway, resources = boto3.client("apigatewayv2"), template.source()["Resources"]
    integration = gateway.create_integration(
        ApiId=api, IntegrationType="AWS_PROXY", IntegrationUri=arn_of("ApiFunction"), PayloadFormatVersion="2.0"
    )
    bearer = resources["Api"]["Properties"]["Auth"]["Authorizers"]["Bearer"]
    authorizer = gateway.create_authorizer(
        ApiId=api,
        Name="Bearer",
        AuthorizerType="REQUEST",
        AuthorizerUri=arn_of("AuthorizerFunction"),
        AuthorizerPayloadFormatVersion="2.0",
        EnableSimpleResponses=True,
        IdentitySource=["$request.header.Authorization"],
        AuthorizerResultTtlInSeconds=bearer["Identity"]["ReauthorizeEvery"],
    )
    for event in resources["ApiFunction"]["Properties"]["Events"].values():
        route = event["Properties"]
        closed = {"AuthorizationType": "CUSTOM", "AuthorizerId": authorizer["AuthorizerId"]}
        gateway.create_route(
            ApiId=api,
            RouteKey=f"{route['Method']} {route['Path']}",
            Target=f"integrations/{integration['IntegrationId']}",
            **({} if route.get("Auth") == {"Authorizer": "NONE"} else closed),
        )


def pace_backlog():
    """MiniStack leaves a parameter's number as text, and then cannot poll the queue."""
    boto3.client("lambda").update_event_source_mapping(
        UUID=physical_id("BacklogTrigger"), ScalingConfig={"MaximumConcurrency": 2}
    )


def main():
    port = free_port()
    isolate(port)
    with tempfile.TemporaryDirectory() as folder, ministack(port, folder) as url:
        deploy = [TOOLS / "sam/bin/sam", "deploy", "--stack-name", STACK, "--no-confirm-changeset", "--no-progressbar"]
        subprocess.run(deploy, cwd=ROOT, env=os.environ | {"SAM_CLI_TELEMETRY": "0"}, check=True)
        api = physical_id("Api")
        add_routes(api)
        pace_backlog()
        arguments = f"ARGS=--api-url={url}/_aws/execute-api/{api}"
        return subprocess.run(["make", "smoke", f"STACK={STACK}", arguments], cwd=ROOT).returncode


if __name__ == "__main__":
    sys.exit(main())
