"""Writes the reference pages that the programs and their tables can fill. `make docs` runs it."""

import re
import subprocess

from support.api_page import MARKER
from support.openapi import description
from support.paths import BIN, ROOT

FOLDER = ROOT / "docs/reference"
STAFF = {"instructor", "admin"}


def table(headings, rows):
    lines = [headings, *([str(cell).replace("|", "\\|") for cell in row] for row in rows)]
    head, *body = (f"| {' | '.join(cells)} |\n" for cells in lines)
    return "".join([head, "|---" * len(headings) + "|\n", *body])


def codes(names):
    return ", ".join(f"`{name}`" for name in names)


def read_help(*command):
    """Returns the help's rows, each of which is "  TERM  Meaning"."""
    text = subprocess.check_output([*command, "--help"], env={"LC_ALL": "C.UTF-8"}, text=True)
    return re.findall(r"^  (\S+(?: \S+)*)  +(.*)", text, re.MULTILINE)


def help_table(heading, rows):
    return table([heading, "Meaning"], [(f"`{term}`", meaning) for term, meaning in rows])


def npuctl_sections():
    yield "## Commands\n"
    for usage, summary in read_help(BIN / "npuctl"):
        name = re.match(r"[a-z-]+( [a-z-]+)*", usage)[0]
        yield f"### `{usage}`\n\n{summary.rstrip('.')}.\n"
        rows = read_help(BIN / "npuctl", *name.split())
        if options := [row for row in rows if row[0] not in ("--json", "--help")]:
            yield help_table("Option", options)


def program_sections():
    programs = {name: [BIN / name] for name in ("npud", "npu-worker", "npupool-slurm")}
    for name, command in (programs | {"npupool-setup": ["bash", ROOT / "deploy/setup.sh"]}).items():
        yield f"## {name}\n"
        rows = [row for row in read_help(*command) if not row[0].endswith("--help")]
        if commands := [row for row in rows if not row[0].startswith("-")]:
            yield help_table("Command", commands)
        yield help_table("Option", [row for row in rows if row[0].startswith("-")])


def setting_row(paragraph):
    meaning = " ".join(re.findall(r"^# (.*)", paragraph, re.MULTILINE))
    keys, values = zip(*re.findall(r"^#?(\w+) = (.*)", paragraph, re.MULTILINE))
    is_example = meaning.startswith("An example")
    return codes(keys), ("None. For example: " if is_example else "") + codes(values), meaning


def setting_sections():
    text = (ROOT / "deploy/npud.conf").read_text()
    for name, body in re.findall(r"^\[(\w+)\]\n(.*?)(?=^\[|\Z)", text, re.MULTILINE | re.DOTALL):
        yield f"## [{name}]\n"
        yield table(["Setting", "Default", "Meaning"], map(setting_row, body.strip().split("\n\n")))


def chip_sections():
    text = (ROOT / "common/protocol/soc.c").read_text()
    families = dict(re.findall(r'struct soc_family (\w+) = \{"(\w+)"', text))
    chips = re.findall(r'\{"(Ascend[\w-]+)", &(\w+), ([\d, ]+)\}', text)
    yield table(["Chip", "Family", "Cube or AI cores", "Vector cores", "UB KiB", "L1 KiB",
                 "L0C KiB", "L2 MiB", "MHz", "Memory bytes a cycle, for each AI core"],
                [(f"`{name}`", f"`{families[family]}`", *figures.split(", "))
                 for name, family, figures in chips])
    yield "## Other names\n"
    yield table(["Name", "Stands for"], [(f"`{name}`", f"`{meaning}`") for name, meaning
                                         in re.findall(r'\{"([\w-]+)", "(\w+)"\}', text)])


def term_table(schema):
    return table(["Name", "In Chinese", "Meaning"],
                 [(f"`{name}`", term.get("word_zh", ""), term.get("description", ""))
                  for name, term in schema["x-terms"].items()])


class Description:
    """Words the API's OpenAPI description."""

    def __init__(self):
        self.document = description()

    def resolve(self, part):
        if "$ref" not in part:
            return part
        kind, name = part["$ref"].split("/")[-2:]
        return self.document["components"][kind][name]

    def parameters(self, operation):
        resolved = map(self.resolve, operation.get("parameters", []))
        return [parameter for parameter in resolved if parameter["in"] == "query"]

    def members(self, schema):
        inherited = [self.members(part) for part in self.resolve(schema).get("allOf", [])]
        return {name: member for part in [*inherited, self.resolve(schema).get("properties", {})]
                for name, member in part.items()}

    def type_of(self, schema, page=""):
        if "$ref" in schema:
            name = schema["$ref"].split("/")[-1]
            return f"[{name}]({page}#{name.lower()})"
        if values := schema.get("enum") or ("const" in schema and [schema["const"]]):
            return codes("null" if value is None else value for value in values)
        if choices := schema.get("oneOf") or schema.get("anyOf"):
            return " or ".join(self.type_of(choice, page) for choice in choices)
        if members := self.members(schema):
            return "{" + ", ".join(self.member_with_type(*member, page)
                                   for member in members.items()) + "}"
        if "items" in schema:
            return f"list of {self.type_of(schema['items'], page)}"
        types = schema.get("type", "any")
        return types if isinstance(types, str) else " or ".join(types)

    def member_with_type(self, name, schema, page):
        """Inside an object, only a type that has members or a page of its own is worth naming."""
        text = self.type_of(schema, page)
        return f"`{name}`: {text}" if re.search(r"[{\[]", text) else f"`{name}`"

    def content(self, holder):
        return " or ".join(
            self.type_of(form["schema"], "objects.md") if media == "application/json"
            else f"`{media}`" for media, form in self.resolve(holder).get("content", {}).items())

    def route_row(self, method, path, operation):
        roles = set(operation.get("x-roles", ["anyone"]))
        who = "users" if "learner" in roles else "staff" if roles == STAFF else roles.pop()
        query = codes(f"{parameter['name']}=" for parameter in self.parameters(operation))
        takes = filter(None, [query, self.content(operation.get("requestBody", {}))])
        answers = [f"{status} {self.content(answer)}".strip()
                   for status, answer in sorted(operation["responses"].items()) if status < "3"]
        return (f"`{method.upper()} {path.removeprefix('/api/v1')}`", who, operation["summary"],
                "; ".join(takes), "; ".join(answers))

    def route_sections(self):
        subjects = {}
        for path, operations in sorted(self.document["paths"].items()):
            for method, operation in sorted(operations.items()):
                if method != "parameters":
                    row = self.route_row(method, path, operation)
                    subjects.setdefault(operation["tags"][0], []).append(row)
        for subject, rows in sorted(subjects.items()):
            yield f"## {subject.capitalize()}\n"
            yield table(["Request", "Who", "What it does", "Takes", "Answers"], rows)

    def object_sections(self):
        for name, schema in sorted(self.document["components"]["schemas"].items()):
            yield f"## {name}\n"
            if meaning := schema.get("description"):
                yield meaning + "\n"
            if "x-terms" in schema:
                yield term_table(schema)
            elif members := self.members(schema):
                yield table(["Member", "Type", "Meaning"],
                            [(f"`{key}`", self.type_of(member), member.get("description", ""))
                             for key, member in members.items()])
            else:
                yield self.type_of(schema) + "\n"

    def job_sections(self):
        options = self.parameters(self.document["paths"]["/api/v1/jobs"]["post"])
        yield "## Options\n"
        yield table(["Option", "Type", "Meaning"],
                    [(f"`{option['name']}`", self.type_of(option["schema"], "objects.md"),
                      option["description"]) for option in options])
        for title, name in [("Kinds of job", "JobKind"), ("Verdicts", "Verdict"),
                            ("Kinds of finding", "FindingKind"), ("Severities", "Severity")]:
            yield f"## {title}\n"
            yield term_table(self.document["components"]["schemas"][name])


def pages():
    """Returns each page's path and text. What stands above a page's marker is written by hand."""
    api = Description()
    sections = {"npuctl": npuctl_sections(), "programs": program_sections(),
                "settings": setting_sections(), "chips": chip_sections(),
                "routes": api.route_sections(), "objects": api.object_sections(),
                "jobs": api.job_sections()}
    paths = {FOLDER / f"{name}.md": parts for name, parts in sections.items()}
    return {path: "\n".join([path.read_text().split(MARKER)[0] + MARKER, *parts])
            for path, parts in paths.items()}


if __name__ == "__main__":
    for page, content in pages().items():
        page.write_text(content)
