"""Writes the pages' types and glossary from the API's description. `make web-types` runs it."""

import json
import re
import textwrap

from support.openapi import description
from support.paths import ROOT

PATH = ROOT / "web/src/lib/api-types.ts"
HEADING = "/** `make web-types` writes this from the server's records. Change those instead. */"


def literal(value):
    return json.dumps(value, ensure_ascii=False)


def key(name):
    return name if name.isidentifier() else literal(name)


def object_type(schema):
    if "properties" not in schema:
        return f"Record<string, {type_of(schema.get('additionalProperties', {}))}>"
    required = schema.get("required", [])
    members = (f"{key(name)}{'' if name in required else '?'}: {type_of(member)}"
               for name, member in schema["properties"].items())
    return "{ " + "; ".join(members) + " }"


def type_of(schema):
    if "$ref" in schema:
        return schema["$ref"].rpartition("/")[2]
    if "enum" in schema or "const" in schema:
        return " | ".join(map(literal, schema.get("enum") or [schema["const"]]))
    for keyword, sign in ("anyOf", " | "), ("oneOf", " | "), ("allOf", " & "):
        if keyword in schema:
            return sign.join(map(type_of, schema[keyword]))
    kind = schema.get("type", "unknown")
    if isinstance(kind, list):
        return " | ".join(type_of(schema | {"type": each}) for each in kind)
    if kind == "array":
        item = type_of(schema.get("items", {}))
        return f"{item}[]" if re.fullmatch(r"[\w\[\]]+", item) else f"({item})[]"
    return object_type(schema) if kind == "object" else kind.replace("integer", "number")


def fill(text, indent=""):
    """Breaks a line only between members, so that no text in quotes is cut."""
    joined = re.sub(r"(?<![;,|]) ", "\0", text)
    lines = textwrap.wrap(joined, 100, initial_indent=indent, subsequent_indent=indent + "  ",
                          break_long_words=False, break_on_hyphens=False)
    return "\n".join(lines).replace("\0", " ")


def glossary(schemas):
    yield "/** The Chinese for each name, by its type. Two types may word one name differently. */"
    yield "export const CHINESE = {"
    for name, schema in schemas:
        terms = schema.get("x-terms", {}).items()
        words = [f"{key(term)}: {literal(about['word_zh'])}"
                 for term, about in terms if "word_zh" in about]
        if words:
            yield fill(f"{name}: {{ {', '.join(words)} }},", "  ")
    yield "};"


def source():
    schemas = sorted(description()["components"]["schemas"].items())
    types = (fill(f"export type {name} = {type_of(schema)};") for name, schema in schemas)
    rules = fill(f"export const UPLOAD_RULES = {literal(description()['x-upload-rules'])};")
    return "\n".join([HEADING, *types, "", *glossary(schemas), "", rules, ""])


if __name__ == "__main__":
    PATH.write_text(source())
