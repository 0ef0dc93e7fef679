"""What requests carry, and how it is checked."""

from typing import Annotated
from urllib.parse import unquote

from aws_lambda_powertools.event_handler.openapi.params import Path, Query

from minutewise.service.storage.keys import checked_id, name_of

Id = Annotated[str, Path(description="The name, with each of / ? # % ~ written like ~2F")]
Index = Annotated[int, Path(ge=0, le=999_999, description="The interval's number, from 0")]
Limit = Annotated[int, Query(ge=1, le=1000)]
Cursor = Annotated[str, Query(alias="next", max_length=600, description="The `next` of the page before")]
Position = Annotated[int, Query(alias="next", ge=0, le=999_999, description="The `next` of the page before")]
ResultCursor = Annotated[str, Query(alias="next", pattern=r"^([0-9a-f-]{21}\.[0-9]{1,6}\.[0-9]{1,6})?$")]
Date = Annotated[str | None, Query(max_length=40, description="A day or an instant in ISO 8601")]
Name = Annotated[str | None, Query(max_length=240)]
Key = Annotated[str, Query(min_length=1, max_length=1024, description="The file's key in the bucket")]


def checked(identifier: str) -> str:
    """An id from the path, in the one spelling that the table uses."""
    return checked_id(name_of(unquote(identifier)))
