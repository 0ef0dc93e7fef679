"""A meeting is apart from other meetings, and the local stack from the rest of the machine."""

import contextlib
from urllib.parse import urlsplit

import requests
from botocore.exceptions import ClientError

from minutewise.service.aws import client
from minutewise.service.storage import bucket
from minutewise.service.storage.keys import id_of, is_hidden
from tests.harness import Stack

SPEECH = "The zeppelin needs a proximity sensor."
NEIGHBOURS = ["a/b", "ab", "a.b", "a b", "A", "a~2Fb", "a/0", "a/transcript", "a#", "minutes/a", "transcripts/a"]


def files_of(name, text):
    return dict.fromkeys((f"transcripts/{name}.txt", f"intervals/{name}/0.txt", f"minutes/{name}/b.txt"), text)


def users_keys():
    return {file.key for file in bucket.files() if not is_hidden(file.key)}


def test_deleting_a_meeting_leaves_those_with_names_like_it(stack):
    others = {key: text for name in NEIGHBOURS for key, text in files_of(name, "The picnic is off.").items()}
    stack.drop(others | files_of("a", SPEECH))
    before = {name: stack.get(f"/meetings/{id_of(name)}") for name in NEIGHBOURS}
    assert "zeppelin" not in str(before)
    assert "picnic" not in str([stack.get(f"/meetings/a{part}") for part in ("", "/keywords", "/minutes")])

    assert stack.call("DELETE", "/meetings/a").json() == {"deleted": 3, "kept": []}
    stack.wait_until_indexed()

    assert users_keys() == others.keys()
    assert {meeting["name"]: meeting for meeting in stack.get("/meetings")["meetings"]} == before


def test_no_id_or_name_reaches_another_meeting_or_a_word_list(stack):
    stack.drop(files_of("a", SPEECH) | files_of("a/b", SPEECH) | {"glossary.txt": "zeppelin"})
    before = stack.items()

    for identifier in (
        "a~2F",
        "~2Fa",
        "b~2F..~2Fa",
        "..~2Fglossary",
        ".~2Fa",
        "a~2F~2Fb",
        "a\0",
        "%61",
        "*",
        "glossary",
    ):
        assert stack.call("GET", f"/meetings/{identifier}/transcript").status_code in (400, 404), identifier
        assert stack.call("DELETE", f"/meetings/{identifier}").status_code in (400, 404), identifier
    for name in ("b~2Fb", "..~2Fa~2Fb"):
        assert stack.call("PUT", f"/meetings/a/minutes/{name}", data="Overwritten.").status_code == 400
        assert stack.call("POST", "/uploads", json={"meeting": "a", "minute": name, "size": 1}).status_code == 400
    assert stack.call("DELETE", "/problems", params={"key": "transcripts/a.txt"}).status_code == 404

    stack.wait_until_indexed()
    assert stack.items() == before


def test_a_key_that_xml_cannot_carry_can_be_deleted(stack):
    stack.drop({"a\x01b.txt": SPEECH})
    assert stack.call("DELETE", "/files", params={"key": "a\x01b.txt"}).ok
    stack.wait_until_indexed()
    assert users_keys() == set()
    assert "b.txt" not in str(stack.items())
    assert stack.get("/failures") == {"failures": 0}


def test_no_key_or_link_leads_outside_the_served_folder(tmp_path):
    served, outside = tmp_path / "served", tmp_path / "outside"
    for folder in (served, outside):
        folder.mkdir()
    (private := outside / "private.txt").write_text(SPEECH)
    (served / "linked.txt").symlink_to(private)
    (served / "transcripts").symlink_to(outside)

    with Stack(served) as stack:
        assert stack.get("/meetings")["meetings"] == []
        assert not stack.call("PUT", "/meetings/planted/transcript", data="Planted.").ok
        stack.call("DELETE", "/meetings/private")
        s3 = client("s3")
        for key in ("../outside/private.txt", "a/../../outside/x.txt", str(private), "linked.txt", "transcripts/x.txt"):
            with contextlib.suppress(ClientError):
                s3.put_object(Bucket=stack.bucket, Key=key, Body=b"Planted.")
            s3.delete_object(Bucket=stack.bucket, Key=key)
        s3.delete_object(Bucket=stack.bucket, Key="transcripts/private.txt")

    assert {path.name: path.read_text() for path in outside.iterdir()} == {"private.txt": SPEECH}
    assert sorted(path.name for path in tmp_path.iterdir()) == ["outside", "served"]


def test_other_web_pages_cannot_call_either_port(stack):
    stack.drop({"monday.txt": SPEECH})
    token, aws = {"Authorization": f"Bearer {stack.token}"}, stack.deployment.endpoint

    for url in (f"{stack.url}/meetings/monday/transcript", f"{aws}/{stack.bucket}/monday.txt"):
        port = urlsplit(url).port
        origins = ["https://example.com", "null", "http://127.0.0.1:1", f"{stack.url}.example.com"]
        hosts = [f"example.com:{port}", f"127.0.0.1.example.com:{port}"]
        for headers in [{"Origin": origin} for origin in origins] + [{"Host": host} for host in hosts]:
            for method in ("GET", "PUT", "DELETE", "OPTIONS"):
                answer = requests.request(method, url, headers=token | headers, timeout=60)
                assert (answer.status_code, answer.json()["message"][:15]) == (403, "Other web pages")
                assert "Access-Control-Allow-Origin" not in answer.headers
    # A script or an image is fetched with no Origin.
    embedded = requests.get(f"{aws}/{stack.bucket}/monday.txt", headers={"Sec-Fetch-Site": "cross-site"}, timeout=60)
    assert "Other web pages" in embedded.text
    assert stack.call("GET", "/meetings/monday", headers={"Origin": stack.url}).ok
