from datetime import datetime, timedelta

import pytest
import requests

from minutewise.service.aws import client, resource

SPEECH = "The zeppelin needs a proximity sensor."


def status_with(stack, token):
    return stack.call("GET", "/status", headers={"Authorization": f"Bearer {token}"}).status_code


def test_a_token_that_is_nearly_right_is_wrong(stack):
    token = stack.token
    for header in ("Bearer", "Bearer é", token, f"Basic {token}", f"Bearer {token[:-1]}", f"Bearer {token}x"):
        assert stack.call("GET", "/status", headers={"Authorization": header}).status_code == 401
    assert requests.get(f"{stack.url}/status", params={"token": token}, timeout=60).status_code == 401
    assert status_with(stack, token) == 200


def test_the_open_routes_lead_to_no_data(stack):
    stack.drop({"monday.txt": SPEECH})
    for path in ("/assets/..%2Fmeetings", "/assets/..%252Fmeetings", "/assets/..%252F__init__.py", "/assets/%2E%2E%5C"):
        assert requests.get(stack.url + path, timeout=60).status_code in (401, 404), path


@pytest.mark.parametrize("new", ["a-new-token\n", " "], ids=["rotated", "blank"])
def test_a_new_secret_ends_the_old_token(stack, monkeypatch, new):
    assert status_with(stack, stack.token) == 200

    client("secretsmanager").put_secret_value(SecretId=resource("TOKEN_SECRET"), SecretString=new)

    class Later(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + timedelta(seconds=31)

    monkeypatch.setattr("aws_lambda_powertools.utilities.parameters.base.datetime", Later)
    assert status_with(stack, stack.token) == 401
    assert status_with(stack, new.strip()) == (200 if new.strip() else 401)
