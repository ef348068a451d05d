"""The API's description, against which the test client checks every answer."""

import functools
import json
import re

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from support.paths import ROOT


def merge(whole, part):
    for key, value in part.items():
        whole[key] = merge(whole[key], value) if key in whole else value
    return whole


PARTS = sorted((ROOT / "server/api/openapi").glob("*.json"))
DESCRIPTION = functools.reduce(merge, (json.loads(part.read_text()) for part in PARTS), {})
OPERATIONS = {
    (method.upper(), path): operation
    for path, operations in DESCRIPTION["paths"].items()
    for method, operation in operations.items()
}
KEY = {"$ref": "#/components/parameters/IdempotencyKey"}
for (method, _), operation in OPERATIONS.items():
    names = [parameter.get("name") for parameter in operation.get("parameters", [])]
    is_users = method == "POST" and "admin" in operation.get("x-roles", [])
    if is_users and "Idempotency-Key" not in names:
        operation.setdefault("parameters", []).append(KEY)
PATTERNS = {path: re.compile(path.replace("{id}", "[^/]+")) for path in DESCRIPTION["paths"]}


def find_operation(method, target):
    path = target.partition("?")[0]
    templates = [path] + [name for name, pattern in PATTERNS.items() if pattern.fullmatch(path)]
    return next(filter(None, (OPERATIONS.get((method, name)) for name in templates)), None)


def find_content(operation, status):
    responses = operation["responses"]
    response = responses.get(str(status)) or (status >= 400 and responses.get("default"))
    assert response, f"{operation['operationId']} does not describe the status {status}"
    if "$ref" in response:
        response = DESCRIPTION["components"]["responses"][response["$ref"].rpartition("/")[2]]
    return response.get("content", {})


def check_answer(method, target, answer):
    operation = find_operation(method, target)
    if not operation:
        return
    name = operation["operationId"]
    content = find_content(operation, answer.status)
    if not content:
        assert not answer.body, f"{name} describes no body"
        return
    media_type = answer.headers.get_content_type()
    assert media_type in content, f"{name} does not describe {media_type}"
    if media_type.endswith("json"):
        schema = content[media_type]["schema"] | {"components": DESCRIPTION["components"]}
        fault = best_match(Draft202012Validator(schema).iter_errors(answer.json))
        assert not fault, f"{name} breaks its description at {fault.json_path}: {fault.message}"
