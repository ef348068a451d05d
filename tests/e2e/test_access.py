"""Every route against every role, and the API's description against the server."""

import json
import re

import pytest
from jsonschema import Draft202012Validator

from support import web_types
from support.accounts import add_user_with_password, cookie_header, sign_in
from support.openapi import check_answer, description, operations
from support.paths import ROOT
from support.pool import Answer, Client

DESCRIPTION, OPERATIONS = description(), operations()
ROLES = ["learner", "instructor", "admin", "worker"]
GUARDED = {
    route: operation for route, operation in OPERATIONS.items() if "security" not in operation
}


@pytest.fixture
def pool(start_pool):
    return start_pool()


def test_the_description_lists_exactly_the_routes(pool):
    assert pool.anonymous.get("openapi.json").expect(200) == DESCRIPTION
    table = "".join(source.read_text() for source in ROOT.glob("server/routes/*.c"))
    table = table.replace("LEASE", 'API "/worker/leases/{id}"').replace("API", '"/api/v1"')
    row = r'\{"([A-Z]+)",\s+"(/api[^"]*|/healthz|/metrics)"'
    routed = re.findall(row, table.replace('" "', ""))
    assert sorted(routed) == sorted(OPERATIONS)
    for schema in DESCRIPTION["components"]["schemas"].values():
        Draft202012Validator.check_schema(schema)


def test_the_description_has_all_that_it_refers_to():
    mentioned = re.findall(r'"#/components/(\w+)/(\w+)"', json.dumps(DESCRIPTION))
    components = DESCRIPTION["components"]
    assert not {name for section, name in mentioned if name not in components[section]}
    assert len({operation["operationId"] for operation in OPERATIONS.values()}) == len(OPERATIONS)


def test_the_pages_have_the_current_types():
    assert web_types.PATH.read_text() == web_types.source(), "run make web-types"


def test_an_answer_that_breaks_the_description_is_noticed(pool):
    real = pool.admin.get("me")
    wrong_role = real.body.replace(b'"role":"admin"', b'"role":"king"')
    for answer in Answer(200, real.headers, wrong_role), Answer(201, real.headers, real.body):
        with pytest.raises(AssertionError, match="getMe"):
            check_answer("GET", "/api/v1/me", answer)


@pytest.mark.parametrize("role", ROLES)
def test_each_route_admits_exactly_its_roles(pool, role):
    user = pool.add_user(role=role)
    for (method, path), operation in GUARDED.items():
        if path.endswith("/sign-out"):
            user = pool.add_user(role=role)
        status = user.request(method, path.replace("{id}", "absent")).status
        assert (status == 403) == (role not in operation["x-roles"]), (method, path, status)
        assert status != 401 and status < 500, (method, path, status)
        if path.endswith("/sign-out"):
            user = pool.add_user(role=role)


def test_workers_and_learners_keep_to_their_own_paths():
    for (_, path), operation in GUARDED.items():
        roles = operation["x-roles"]
        assert roles == ["worker"] if "/worker/" in path else "worker" not in roles, path
        assert "/admin/" not in path or "learner" not in roles, path


def test_strangers_reach_only_the_open_routes(pool):
    disabled = pool.add_user(role="admin")
    pool.admin.request("PATCH", f"admin/users/{disabled.name}", {"disabled": True}).expect(200)
    link = pool.admin.post("admin/users/admin/link", {}).expect(201)["url"].partition("#")[2]
    for stranger in pool.anonymous, Client(pool, "npu_wrong"), disabled, Client(pool, link):
        for method, path in OPERATIONS:
            answer = stranger.request(method, path.replace("{id}", "absent"))
            assert (answer.status == 401) == ((method, path) in GUARDED), (method, path)
            assert answer.status != 401 or answer.headers["WWW-Authenticate"] == "Bearer"


def test_no_route_changes_anything_for_a_cookie_alone(pool):
    user = add_user_with_password(pool, role="admin")
    cookie = cookie_header(sign_in(pool, user.name, browser=True))
    for method, path in GUARDED:
        for headers in [cookie, cookie | {"X-CSRF-Token": "0" * 64}] * (method != "GET"):
            answer = pool.anonymous.request(method, path.replace("{id}", "absent"), None, headers)
            assert "CSRF" in answer.expect(403)["detail"], (method, path)


def test_every_change_by_staff_is_audited(pool):
    acts = [
        (method, path.replace("{id}", "absent"))
        for (method, path), operation in GUARDED.items()
        if method != "GET" and not {"learner", "worker"} & set(operation["x-roles"])
    ]
    statuses = [pool.admin.request(method, path, {}).status for method, path in acts]
    log = pool.admin.get("admin/audit").expect(200)["items"][::-1]
    assert [(entry["method"], entry["path"]) for entry in log] == acts
    assert [entry["status"] for entry in log] == statuses
