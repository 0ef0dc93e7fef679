"""The web page's files, which need no token."""

from aws_lambda_powertools.event_handler import Response
from routing import app

from minutewise import web
from minutewise.service.storage import bucket


@app.get("/", include_in_schema=False)
def get_page() -> Response[str]:
    policy = web.content_security_policy(upload_origin=bucket.origin())
    return Response(200, "text/html; charset=utf-8", web.asset("index.html").text, {"Content-Security-Policy": policy})


@app.get("/assets/<name>", include_in_schema=False)
def get_asset(name: str) -> Response[str]:
    asset = web.asset(name)
    return Response(200, asset.content_type, asset.text)
