"""The API's description, against which the test client checks every answer."""

import functools
import json
import re
import subprocess

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from support.paths import BIN


@functools.cache
def description():
    return json.loads(subprocess.check_output([BIN / "npud", "openapi"]))


@functools.cache
def operations():
    return {
        (method.upper(), path): operation
        for path, methods in description()["paths"].items()
        for method, operation in methods.items()
    }


@functools.cache
def patterns():
    return {path: re.compile(path.replace("{id}", "[^/]+")) for path in description()["paths"]}


def find_operation(method, target):
    path = target.partition("?")[0]
    templates = [path] + [name for name, pattern in patterns().items() if pattern.fullmatch(path)]
    return next(filter(None, (operations().get((method, name)) for name in templates)), None)


def find_content(operation, status):
    responses = operation["responses"]
    response = responses.get(str(status)) or (status >= 400 and responses.get("default"))
    assert response, f"{operation['operationId']} does not describe the status {status}"
    if "$ref" in response:
        response = description()["components"]["responses"][response["$ref"].rpartition("/")[2]]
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
        schema = content[media_type]["schema"] | {"components": description()["components"]}
        fault = best_match(Draft202012Validator(schema).iter_errors(answer.json))
        assert not fault, f"{name} breaks its description at {fault.json_path}: {fault.message}"
