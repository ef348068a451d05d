"""Each rule of the structure lint, on a small tree that breaks it."""

import pytest

from lint import structure

LAYERS = """\
# A comment.
./
    server/ web/
    kernels/
server/
    *
    api/ pages/  # Another.
    store/
kernels/
    toolkit/
    interface/
web/
    src/
"""
SOUND = {
    "layers.txt": LAYERS,
    "server/main.c": '#include "server/options.h"\n#include "server/api/jobs.h"\n',
    "server/options.h": '#include <stdio.h>\n/* "SELECT 1" and sqlite3_open are only words. */\n',
    "server/api/jobs.c": '#include "server/api/jobs.h"\n#include "server/store/db.h"\n',
    "server/api/jobs.h": 'char quote = \'"\'; const char *method = "DELETE";\n',
    "server/pages/home.h": "",
    "server/store/db.h": '#include <sqlite3.h>\nconst char *query = "SELECT 1";\n',
    "server/store/001.sql": "CREATE TABLE jobs (id);\n",
    "kernels/toolkit/include/acl/acl.h": '#include "../npupool/core.h"\n',
    "kernels/interface/npupool/core.h": "",
    "web/src/main.tsx": 'import { render } from "preact";\nimport { get } from "./lib/api";\n',
    "web/src/lib/api.ts": "",
    "tests/unit/db_test.c": 'const char *query = "SELECT 1";\n',
}


@pytest.fixture
def lint(tmp_path, capsys):
    def run(changes, *folders):
        for name, text in (SOUND | changes).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        status = structure.main(tmp_path, list(folders))
        output = capsys.readouterr().out
        assert status == (1 if output else 0)
        return output
    return run


def test_a_sound_tree_passes(lint):
    assert lint({}) == ""


@pytest.mark.parametrize("source, name, target, parts", [
    ("server/store/db.c", "server/api/jobs.h", None, "api/ is not below store/"),
    ("server/store/db.c", "../api/jobs.h", "server/api/jobs.h", "api/ is not below store/"),
    ("server/pages/home.c", "server/api/jobs.h", None, "api/ is not below pages/"),
    ("server/pages/home.c", "server/options.h", None, "options is not below pages/"),
    ("kernels/toolkit/a.cpp", "server/options.h", None, "server/ is not below kernels/"),
    ("kernels/interface/npupool/a.h", "acl/acl.h", "kernels/toolkit/include/acl/acl.h",
     "toolkit/ is not below interface/"),
])
def test_an_import_that_does_not_point_down(lint, source, name, target, parts):
    assert lint({source: f'\n#include "{name}"\n'}) == (
        f"{source}:2: imports {target or name}, but {parts} in layers.txt\n")


@pytest.mark.parametrize("changes", [
    {"server/api/users.h": '#include "jobs.h"', "server/api/jobs.c": '#include "users.h"'},
    {"server/options.c": '#include "main.h"', "server/main.h": ""},
    {"server/api/a/one.c": '#include "../b/two.h"', "server/api/b/two.h": "",
     "server/api/b/three.c": '#include "../a/four.h"', "server/api/a/four.h": ""},
    {"web/src/lib/api.ts": 'import type {\n  Page,\n} from "../main";'},
    {"web/src/lib/api.ts": 'const page = () => import("../main");'},
    {"kernels/toolkit/include/acl/acl.h": "#include <log/log.h>",
     "kernels/toolkit/include/log/log.h": '#include "acl/acl.h"'},
], ids=["modules", "loose modules", "folders", "types", "lazy", "installed headers"])
def test_a_circle_is_told_with_each_of_its_imports(lint, changes):
    first, second = lint(changes).splitlines()
    assert "which closes the circle" in first and ": imports " in second


@pytest.mark.parametrize("path, part", [
    ("server/exams/exam.c", "server/exams/"), ("client/main.c", "client/"),
    ("kernels/loose.c", "kernels/loose"),
])
def test_a_part_that_the_table_lacks(lint, path, part):
    assert lint({path: ""}) == f"{part}: is missing from layers.txt\n"


def test_a_part_that_only_the_table_has(lint):
    assert lint({"layers.txt": LAYERS + "    old/\n"}) == (
        "web/old/: is in layers.txt, but has no sources\n")


@pytest.mark.parametrize("code", [
    'run("SELECT id FROM jobs");', 'run("UPDATE jobs SET state = 1");', 'run("BEGIN IMMEDIATE");',
    'add(" WHERE id = ?");', "sqlite3_close(db);", "#include <sqlite3.h>",
])
def test_sql_outside_the_store(lint, code):
    assert lint({"server/api/users.c": f"\n{code}\n"}) == (
        "server/api/users.c:2: SQL belongs in server/store/\n")


def test_a_file_of_sql_outside_the_store(lint):
    assert lint({"server/api/users.sql": ""}) == (
        "server/api/users.sql: SQL belongs in server/store/\n")


def test_too_many_loose_files(lint):
    assert lint({f"server/{number}.c": "" for number in range(10)}) == ""
    assert lint({"server/0.h": ""}) == "server/: has 13 loose source files, and may have 12\n"


def test_only_the_named_folders_are_told(lint):
    assert lint({"server/api/users.sql": ""}, "web", "server/store") == ""
    assert lint({}, "server/api") != ""
