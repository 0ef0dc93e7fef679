"""moto's DynamoDB, made safe for threads and fast enough for an archive."""

from contextvars import ContextVar
from inspect import signature
from threading import Lock
from typing import Any

from moto.core.models import DEFAULT_ACCOUNT_ID
from moto.dynamodb.models import dynamodb_backends
from moto.dynamodb.models.table import Table
from moto.dynamodb.models.utilities import dynamo_json_dump
from moto.dynamodb.responses import DynamoHandler, DynamoResult

from minutewise.local.emulator.patching import replace
from minutewise.local.environment import REGION

_partition = ContextVar[Any]("partition", default=None)


def patch() -> None:
    _lock_calls()
    _query_one_partition()
    _write_items_plainly()


def discard(table: str) -> None:
    dynamodb_backends[DEFAULT_ACCOUNT_ID][REGION].get_table(table).items.clear()


def _lock_calls() -> None:
    """moto's conditional writes are not atomic across threads."""
    call_action, lock = DynamoHandler.call_action, Lock()

    def locked(handler: DynamoHandler) -> Any:
        with lock:
            return call_action(handler)

    replace(DynamoHandler, "call_action", locked)


def _query_one_partition() -> None:
    """moto answers each query by sorting the whole table."""
    query, all_items = Table.query, Table.all_items

    def within_reach(table: Table, asked: dict[str, Any]) -> Any:
        if index := asked.get("index_name"):
            return table.has_idx_items(index)
        partition = table.items.get(asked["hash_key"], {})
        if asked["range_comparison"] != "BETWEEN":
            return list(partition.values())
        low, high = (bound.value for bound in asked["range_objs"])
        return [item for key, item in partition.items() if low <= key.value <= high]

    def narrowed(table: Table, *args: Any, **options: Any) -> Any:
        token = _partition.set(within_reach(table, signature(query).bind(table, *args, **options).arguments))
        try:
            return query(table, *args, **options)
        finally:
            _partition.reset(token)

    replace(Table, "query", narrowed)
    replace(Table, "all_items", lambda table: all_items(table) if _partition.get() is None else _partition.get())


def _write_items_plainly() -> None:
    """moto looks for each of ten types in every attribute that it sends, which is most of the time of a read."""
    execute_result = DynamoResult.execute_result

    def plainly(answer: DynamoResult, context: Any) -> Any:
        if context.operation_model.name not in ("BatchGetItem", "GetItem", "Query", "Scan", "UpdateItem"):
            return execute_result(answer, context)
        return 200, {"Content-Type": "application/x-amz-json-1.0"}, dynamo_json_dump(answer.result)

    replace(DynamoResult, "execute_result", plainly)
