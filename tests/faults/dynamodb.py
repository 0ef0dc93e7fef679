"""The table in memory. moto takes milliseconds over an expression, and the service writes only the simplest ones."""

import re

_ITEM_BYTES = 400 * 1024
# Small, so that queries and scans take several pages.
_PAGE = 20


class RefusedError(Exception):
    """An error answer, by its code."""


class Table:
    def __init__(self):
        self.items = {}

    def get_item(self, request):
        return {"Item": item} if (item := self.items.get(_key(request["Key"]))) else {}

    def put_item(self, request):
        self._checked(request["Item"], request)
        if len(str(request["Item"])) > _ITEM_BYTES:
            raise RefusedError("ValidationException")
        self.items[_key(request["Item"])] = request["Item"]
        return {}

    def delete_item(self, request):
        self._checked(request["Key"], request)
        self.items.pop(_key(request["Key"]), None)
        return {}

    def update_item(self, request):
        item, values = request["Key"] | self._checked(request["Key"], request), request["ExpressionAttributeValues"]
        _, *clauses = re.split(r"\b(SET|ADD|REMOVE) ", request["UpdateExpression"].replace("#", ""))
        for verb, actions in zip(clauses[::2], clauses[1::2], strict=True):
            for action in actions.split(","):
                match verb, action.split():
                    case "SET", [name, "=", value]:
                        item[name] = values[value]
                    case "ADD", [name, value]:
                        item[name] = _sum(item.get(name, {}), values[value])
                    case "REMOVE", [name]:
                        item.pop(name, None)
                    case _:
                        raise NotImplementedError(action)
        self.put_item({"Item": item})
        return {"Attributes": item}

    def batch_get_item(self, request):
        ((table, batch),) = request["RequestItems"].items()
        return {"Responses": {table: [self.items[key] for key in map(_key, batch["Keys"]) if key in self.items]}}

    def batch_write_item(self, request):
        (batch,) = request["RequestItems"].values()
        for write in batch:
            self.put_item(write["PutRequest"]) if "PutRequest" in write else self.delete_item(write["DeleteRequest"])
        return {}

    def query(self, request):
        condition = r"(\w+) = :pk(?: AND (\w+) (?:BETWEEN :low AND|<=) :high)?"
        name, order = re.fullmatch(condition, request["KeyConditionExpression"]).groups("sk")
        values = {":low": "", ":high": "\U0010ffff"} | {
            k: v["S"] for k, v in request["ExpressionAttributeValues"].items()
        }
        inside = [item for item in self.items.values() if item.get(name) == {"S": values[":pk"]}]
        return self._page([i for i in inside if values[":low"] <= i[order]["S"] <= values[":high"]], order, request)

    def scan(self, request):
        return self._page(self.items.values(), "sk", request)

    def _page(self, items, order, request):
        def place(item):
            return item[order]["S"], *_key(item)

        forward, after = request.get("ScanIndexForward", True), request.get("ExclusiveStartKey")
        items = [i for i in items if not after or (place(i) > place(after) if forward else place(i) < place(after))]
        size = min(_PAGE, request.get("Limit", _PAGE))
        page = sorted(items, key=place, reverse=not forward)[:size]
        more = {"LastEvaluatedKey": {name: page[-1][name] for name in ("pk", "sk", order)}} if items[size:] else {}
        return {"Items": page} | more

    def _checked(self, key, request):
        """The item as it is, provided that the request's condition holds."""
        item = self.items.get(_key(key), {})
        if condition := request.get("ConditionExpression"):
            values = request["ExpressionAttributeValues"]
            if not any(_holds(term, item, values) for term in condition.split(" OR ")):
                raise RefusedError("ConditionalCheckFailedException")
        return item


def _holds(term, item, values):
    match re.split(r"[ ()]", term):
        case [name, "=", value]:
            return item.get(name) == values[value]
        case [name, "<", value]:
            return name in item and int(item[name]["N"]) < int(values[value]["N"])
        case ["attribute_not_exists", name, ""]:
            return name not in item
    raise NotImplementedError(term)


def _key(item):
    return item["sk"]["S"], item["pk"]["S"]


def _sum(old, more):
    if "N" in more:
        return {"N": str(int(old.get("N", 0)) + int(more["N"]))}
    return {"SS": sorted({*old.get("SS", ()), *more["SS"]})}
