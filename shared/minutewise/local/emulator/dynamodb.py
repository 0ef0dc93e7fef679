"""moto's DynamoDB, made safe for threads and fast enough for an archive."""

from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from inspect import signature
from threading import Lock
from typing import Any

from botocore import xform_name
from botocore.handlers import BUILTIN_HANDLERS
from botocore.validate import validate_parameters
from moto.core.exceptions import JsonRESTError, ServiceException
from moto.core.models import DEFAULT_ACCOUNT_ID
from moto.dynamodb.exceptions import ItemSizeTooLarge
from moto.dynamodb.models import dynamodb_backends
from moto.dynamodb.models.dynamo_type import DynamoType, Item, LimitedSizeDict
from moto.dynamodb.models.table import Table
from moto.dynamodb.responses import DynamoHandler

from minutewise.local.emulator.patching import replace
from minutewise.local.environment import ACCESS_KEY_ID, REGION

_ITEM_BYTES = 400 * 1024
_ITEM_CALLS = {"BatchGetItem", "BatchWriteItem", "DeleteItem", "GetItem", "PutItem", "Query", "Scan", "UpdateItem"}

# moto checks a write's condition and makes the write in two steps.
_lock = Lock()
# What the query or scan that is under way has to look at.
_within_reach = ContextVar[Iterable[Item] | None]("within_reach", default=None)


def patch(endpoint: str) -> None:
    _lock_calls()
    _call_directly(endpoint)
    _read_only_what_is_asked()
    replace(Item, "__init__", _create_item)


def discard(table: str) -> None:
    dynamodb_backends[DEFAULT_ACCOUNT_ID][REGION].get_table(table).items.clear()


def _lock_calls() -> None:
    call_action = DynamoHandler.call_action

    def locked(handler: DynamoHandler) -> Any:
        with _lock:
            return call_action(handler)

    replace(DynamoHandler, "call_action", locked)


def _call_directly(endpoint: str) -> None:
    """Hand this process's items to moto as they are. Writing them as JSON and reading that back takes far longer."""

    class Direct:
        def _make_api_call(self: Any, operation: str, request: dict[str, Any]) -> Any:
            is_ours = self.meta.endpoint_url == endpoint and self._get_credentials().access_key == ACCESS_KEY_ID
            if not (is_ours and operation in _ITEM_CALLS):
                return super()._make_api_call(operation, request)  # type: ignore[misc]
            # The same events and checks as botocore's own method, which boto3's resources and our tests rely on.
            model = self.meta.service_model.operation_model(operation)
            request = self._emit_api_params(api_params=request, operation_model=model, context={})
            validate_parameters(request, model.input_shape)
            answer = _answer(operation, request)
            event = f"after-call.dynamodb.{operation}"
            self.meta.events.emit(event, http_response=None, parsed=answer, model=model, context={})
            if "Error" in answer:
                raise self.exceptions.from_code(answer["Error"]["Code"])(answer, operation)
            return answer

    BUILTIN_HANDLERS.append(
        ("creating-client-class.dynamodb", lambda base_classes, **_: base_classes.insert(0, Direct))
    )


def _answer(operation: str, request: dict[str, Any]) -> dict[str, Any]:
    handler = DynamoHandler()
    handler.body, handler.current_account, handler.region = request, DEFAULT_ACCOUNT_ID, REGION
    try:
        with _lock:
            result = getattr(handler, xform_name(operation))().result
    except (JsonRESTError, ServiceException) as error:
        code = error.error_type.rpartition("#")[2] if isinstance(error, JsonRESTError) else error.code
        return {"Error": {"Code": code, "Message": error.message}}
    return {name: value for name, value in (result or {}).items() if value is not None}


def _read_only_what_is_asked() -> None:
    """moto answers each query, and each page of a scan, by sorting the whole table."""
    all_items = Table.all_items

    def narrow(name: str, select: Any) -> None:
        read = getattr(Table, name)
        parameters = signature(read)

        def narrowed(table: Table, *args: Any, **options: Any) -> Any:
            token = _within_reach.set(select(table, parameters.bind(table, *args, **options).arguments))
            try:
                return read(table, *args, **options)
            finally:
                _within_reach.reset(token)

        replace(Table, name, narrowed)

    narrow("query", _queried)
    narrow("scan", _scanned)
    replace(Table, "all_items", lambda table: all_items(table) if (items := _within_reach.get()) is None else items)


def _queried(table: Any, asked: dict[str, Any]) -> list[Item]:
    if index := asked.get("index_name"):
        names = {key["AttributeName"] for key in table.get_index(index).schema}
        return [item for part in table.items.values() for item in part.values() if names <= item.attrs.keys()]
    partition = table.items.get(asked["hash_key"], {})
    if asked["range_comparison"] != "BETWEEN":
        return list(partition.values())
    low, high = (bound.value for bound in asked["range_objs"])
    return [item for key, item in partition.items() if low <= key.value <= high]


def _scanned(table: Any, asked: dict[str, Any]) -> Iterator[Item]:
    start = asked["exclusive_start_key"] and DynamoType(asked["exclusive_start_key"][table.hash_key_attr])
    for hash_key in sorted(table.items):
        if not start or hash_key >= start:
            yield from (item for _, item in sorted(table.items[hash_key].items(), key=lambda pair: pair[0].value))


def _create_item(item: Item, hash_key: DynamoType, range_key: DynamoType | None, attrs: dict[str, Any]) -> None:
    """moto measures the whole item again for each attribute that it adds."""
    values = LimitedSizeDict({name: DynamoType(value) for name, value in attrs.items()})
    item.hash_key, item.range_key, item.attrs = hash_key, range_key, values
    if item.size() > _ITEM_BYTES:
        raise ItemSizeTooLarge
