"""Items in and out of the table. Every read of it is consistent, and every batch is finished or raises."""

import random
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import msgspec
from boto3.dynamodb.types import TypeDeserializer, TypeSerializer

from minutewise.errors import InputError
from minutewise.service.aws import client, in_parallel, resource

FORMAT = 2

Item = dict[str, Any]
Key = tuple[str, str]

# About 85 s in all for writes: a new table throttles while an archive is copied in, until it has grown.
_BATCH_ATTEMPTS = 40
_SORT_KEY_BYTES = 1024
# By the partition key of the table and of each index.
_SORT_KEYS = {"pk": "sk", "has_problems": "sk", "dated": "held"}


class _Deserializer(TypeDeserializer):
    """Plain ints and bytes. Fractions are stored only inside JSON."""

    def _deserialize_n(self, value: str) -> int:
        return int(value)

    def _deserialize_b(self, value: bytes) -> bytes:
        return value


_serialize = TypeSerializer().serialize
_deserialize = _Deserializer().deserialize


def get(key: Key) -> Item | None:
    item = client("dynamodb").get_item(TableName=resource("TABLE"), Key=_key(key), ConsistentRead=True).get("Item")
    return next(filter(is_current, [_decoded(item or {})]), None)


def get_all(keys: Iterable[Key]) -> list[Item]:
    """The items that exist, in no order."""
    table, items = resource("TABLE"), list[Item]()

    def send(request: Any) -> Any:
        response = client("dynamodb").batch_get_item(RequestItems=request)
        items.extend(filter(is_current, map(_decoded, response["Responses"].get(table, []))))
        return response.get("UnprocessedKeys")

    # A read comes back unfinished after every megabyte of a partition, throttled or not, so it pauses only briefly.
    batches = _batches([_key(key) for key in dict.fromkeys(keys)], 100)
    in_parallel(lambda batch: _finish(send, {table: {"Keys": batch, "ConsistentRead": True}}, pause=0.2), batches)
    return items


def query(
    partition: str,
    prefix: str = "",
    *,
    start: str = "",
    end: str = "",
    backwards: bool = False,
    page: int = 0,
    index: str = "pk",
) -> Iterator[Item]:
    """Items whose sort key begins with `prefix`, from `start` to `end` inclusive, fetched as they are consumed.

    An index is named after its partition key, and may lag behind the table.
    """
    low, high = max(prefix, start), end or f"{prefix}\U0010ffff"
    if len(low.encode()) > _SORT_KEY_BYTES or len(high.encode()) > _SORT_KEY_BYTES:
        raise InputError("That cursor did not come from this API; send back the `next` of the page before.")
    if low > high:
        return
    # DynamoDB takes no empty string as a bound.
    bounds, values = ("BETWEEN :low AND :high", {":low": low}) if low else ("<= :high", {})
    request: Any = {
        "TableName": resource("TABLE"),
        "KeyConditionExpression": f"{index} = :pk AND {_SORT_KEYS[index]} {bounds}",
        "ExpressionAttributeValues": _encoded(values | {":pk": partition, ":high": high}),
        "ScanIndexForward": not backwards,
        "PaginationConfig": {"PageSize": page or None},
    }
    request |= {"ConsistentRead": True} if index == "pk" else {"IndexName": index}
    for response in client("dynamodb").get_paginator("query").paginate(**request):
        yield from filter(is_current, map(_decoded, response["Items"]))


def has_partition(partition: str) -> bool:
    """Whether any item lies there, of whatever format."""
    request: Any = {"KeyConditionExpression": "pk = :pk", "ExpressionAttributeValues": _encoded({":pk": partition})}
    return bool(client("dynamodb").query(TableName=resource("TABLE"), Limit=1, ConsistentRead=True, **request)["Items"])


def scan(after: Item | None) -> tuple[list[Item], Item | None]:
    """One page of the whole table, in whatever formats, and where the next page starts."""
    request: Any = {"ExclusiveStartKey": _encoded(after)} if after else {}
    response = client("dynamodb").scan(TableName=resource("TABLE"), ConsistentRead=True, **request)
    last = response.get("LastEvaluatedKey")
    return [_decoded(item) for item in response["Items"]], _decoded(last) if last else None


def is_current(item: Item) -> bool:
    """An item of another format reads as absent, and a reindex replaces it from the bucket."""
    return item.get("format") == FORMAT


def put(item: Item, condition: str = "", **values: Any) -> bool:
    """Write one item; False when the condition does not hold."""
    item = _encoded(item | {"format": FORMAT})
    return _attempt(client("dynamodb").put_item, {"Item": item}, condition, values) is not None


def update(key: Key, expression: str, condition: str = "", **values: Any) -> Item | None:
    """The item after the change; None when the condition does not hold."""
    request = {"Key": _key(key), "UpdateExpression": expression, "ReturnValues": "ALL_NEW"}
    response = _attempt(client("dynamodb").update_item, request, condition, values)
    return None if response is None else _decoded(response.get("Attributes", {}))


def delete(key: Key, condition: str = "", **values: Any) -> bool:
    return _attempt(client("dynamodb").delete_item, {"Key": _key(key)}, condition, values) is not None


def put_all(items: Iterable[Item]) -> None:
    _write([{"PutRequest": {"Item": _encoded(item | {"format": FORMAT})}} for item in items])


def delete_all(keys: Iterable[Key]) -> None:
    _write([{"DeleteRequest": {"Key": _key(key)}} for key in dict.fromkeys(keys)])


def as_json(value: object) -> str:
    """A typed value as one attribute. It is read back by its type, which passes over fields that it does not know."""
    return msgspec.json.encode(value).decode()


def _attempt(call: Callable[..., Any], request: Item, condition: str, values: Item) -> Any:
    """In expressions, `:name` is the keyword argument of that name and `#format` is the format attribute."""
    request |= {"ConditionExpression": condition} if condition else {}
    if "#format" in request.get("UpdateExpression", ""):
        request["ExpressionAttributeNames"] = {"#format": "format"}
        values["format"] = FORMAT
    if values:
        request["ExpressionAttributeValues"] = {f":{name}": _serialize(value) for name, value in values.items()}
    try:
        return call(TableName=resource("TABLE"), **request)
    except client("dynamodb").exceptions.ConditionalCheckFailedException:
        return None


def _write(requests: list[Any]) -> None:
    def send(request: Any) -> Any:
        return client("dynamodb").batch_write_item(RequestItems=request).get("UnprocessedItems")

    in_parallel(lambda batch: _finish(send, {resource("TABLE"): batch}, pause=5), _batches(requests, 25))


def _finish(send: Callable[[Any], Any], request: Any, pause: float) -> None:
    """A throttled batch comes back as a success with leftovers, which boto3 does not retry."""
    for attempt in range(_BATCH_ATTEMPTS):
        if not (request := send(request)):
            return
        time.sleep(random.uniform(0, min(pause, 0.05 * 2**attempt)))
    raise TimeoutError("DynamoDB kept leaving part of a batch unprocessed")


def _batches(entries: list[Any], size: int) -> list[list[Any]]:
    return [entries[start : start + size] for start in range(0, len(entries), size)]


def _key(key: Key) -> Item:
    return {"pk": {"S": key[0]}, "sk": {"S": key[1]}}


def _encoded(item: Mapping[str, Any]) -> Item:
    return {name: _serialize(value) for name, value in item.items()}


def _decoded(item: Mapping[str, Any]) -> Item:
    return {name: _deserialize(value) for name, value in item.items()}
