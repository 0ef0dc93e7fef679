from functools import partial

import requests

from tests.sam.meetings import ENGLISH, JAPANESE, TOKEN, drop, ingested, library_keywords, words
from tests.sam.runners import SECONDS


def test_the_api_and_its_authorizer_serve_what_ingest_stored(sam_local, deployment, tmp_path):
    files = {"transcripts/design review.vtt": ENGLISH, "transcripts/設計会議.vtt": JAPANESE}
    assert ingested(deployment, partial(sam_local.invoke, "IngestFunction"), drop(deployment, files))

    with sam_local.start_api() as url:

        def call(method, path, token=TOKEN, **options):
            headers = {"Content-Type": "application/octet-stream"} | (
                {"Authorization": f"Bearer {token}"} if token else {}
            )
            return requests.request(method, url + path, headers=headers, timeout=SECONDS, **options)

        assert call("GET", "/meetings", token=None).status_code == 401
        assert call("GET", "/meetings", token="wrong").status_code == 401
        assert "<html" in call("GET", "/", token=None).text
        assert "/search" in call("GET", "/openapi.json", token=None).json()["paths"]

        for meeting, data, word in (("design review", ENGLISH, "batteries"), ("設計会議", JAPANESE, "筐体")):
            expected = library_keywords(data, tmp_path)
            assert words(call("GET", f"/meetings/{meeting}/keywords").json()) == expected
            assert words(call("POST", "/keywords", data=data).json()) == expected
            assert call("GET", "/search", params={"q": word}).json()["hits"][0]["meeting"] == meeting
            for route in ("catch-up", "intervals/0/graph", "intervals/0/said-before", "export?format=markdown"):
                response = call("GET", f"/meetings/{meeting}/{route}")
                assert response.status_code == 200, f"{route}: {response.text}"
