"""Passwords, their throttle, and browsers' sessions."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.accounts import (
    PASSWORD,
    add_user_with_password,
    client_of,
    cookie_header,
    cookies_of,
    sign_in,
)
from support.pool import Client, wait_until
from support.slow_clients import peak_memory_mib

ATTEMPTS_AT_ONE_PLACE = 10


@pytest.fixture
def pool(start_pool):
    return start_pool(config="[server]\ntrusted_proxies = 127.0.0.1")


def coming_from(address):
    return {"X-Forwarded-For": address}


def guess_until_refused(pool, name, headers):
    for count in range(2 * ATTEMPTS_AT_ONE_PLACE):
        answer = sign_in(pool, name, "wrong guess", headers)
        if answer.status != 403:
            answer.expect(429)
            assert 0 < int(answer.headers["Retry-After"]) <= 60
            return count
    raise AssertionError("the guesses were never refused")


def test_a_refusal_does_not_tell_whether_the_name_exists(pool, learner):
    user = add_user_with_password(pool, "Li2024")
    refusals = [sign_in(pool, name, "wrong guess") for name in (user.name, learner.name, "nobody")]
    assert len({(answer.status, answer.body) for answer in refusals}) == 1
    sign_in(pool, learner.name, "").expect(403)
    full_width = sign_in(pool, " ｌｉ２０２４", PASSWORD.replace("correct ", "ｃｏｒｒｅｃｔ\u3000"))
    assert client_of(pool, full_width).get("me").json["name"] == "Li2024"

    pool.admin.request("PATCH", "admin/users/li2024", {"disabled": True}).expect(200)
    assert "disabled" in sign_in(pool, user.name).expect(403)["detail"]
    assert sign_in(pool, user.name, "wrong guess").body == refusals[0].body


def test_changing_a_password_needs_the_old_one_and_ends_other_sign_ins(pool):
    user = add_user_with_password(pool)
    here, there = (client_of(pool, sign_in(pool, user.name)) for _ in range(2))

    def change(**fields):
        return here.request("PUT", "me/password", {"password": "another one"} | fields)

    change().expect(400)
    change(current_password="wrong guess").expect(403)
    for bad in "short", "x" * 257, user.name.upper():
        change(current_password=PASSWORD, password=bad).expect(400)
    change(current_password=PASSWORD).expect(204)
    assert [client.get("me").status for client in (user, here, there)] == [200, 200, 401]
    sign_in(pool, user.name).expect(403)
    sign_in(pool, user.name, "another one").expect(201)


def test_a_stranger_is_stopped_and_locks_nobody_out(pool):
    user, classmate = add_user_with_password(pool), add_user_with_password(pool)
    classroom = coming_from("192.0.2.1")
    own_browser = cookie_header(sign_in(pool, user.name, headers=classroom, browser=True))
    assert guess_until_refused(pool, user.name, classroom) >= ATTEMPTS_AT_ONE_PLACE
    sign_in(pool, user.name, headers=classroom).expect(429)
    sign_in(pool, user.name, headers=coming_from("192.0.2.99, 192.0.2.1")).expect(429)
    sign_in(pool, user.name, headers=classroom | {"Cookie": "npupool_browser=ab"}).expect(429)

    sign_in(pool, user.name, headers=classroom | own_browser).expect(201)
    sign_in(pool, user.name, headers=coming_from("192.0.2.2")).expect(201)
    sign_in(pool, classmate.name, headers=classroom).expect(201)


def test_an_ipv6_network_is_one_address(pool):
    guess_until_refused(pool, "nobody", coming_from("2001:db8::1"))
    sign_in(pool, "nobody", headers=coming_from("2001:db8::2")).expect(429)
    sign_in(pool, "nobody", headers=coming_from("2001:db8:1::1")).expect(403)


def test_guesses_at_once_are_counted_and_take_bounded_memory(pool):
    before_mib = peak_memory_mib(pool)
    with ThreadPoolExecutor(30) as threads:
        statuses = list(threads.map(lambda _: sign_in(pool, "nobody").status, range(30)))
    assert statuses.count(403) >= ATTEMPTS_AT_ONE_PLACE and statuses.count(429) >= 15
    assert 19 <= peak_memory_mib(pool) - before_mib < 3 * 19


def test_a_session_lives_in_a_guarded_cookie_until_sign_out(pool):
    user = add_user_with_password(pool)
    answer = sign_in(pool, user.name, browser=True)
    session = cookies_of(answer)["npupool_session"]
    assert (session["httponly"], session["samesite"], session["secure"]) == (True, "Lax", "")
    assert session.value not in answer.text and "token" not in answer.json
    Client(pool, session.value).get("me").expect(401)

    browser, cookie = pool.anonymous, cookie_header(answer)
    guard = {"X-CSRF-Token": browser.get("me", cookie).json["csrf_token"]}
    assert guard["X-CSRF-Token"] == answer.json["csrf_token"]
    browser.post("jobs", b"a", cookie | guard).expect(201)
    signed_out = browser.post("sign-out", b"", cookie | guard)
    assert cookies_of(signed_out)["npupool_session"]["max-age"] == "0"
    browser.get("me", cookie).expect(401)


def test_another_site_cannot_sign_a_browser_in(pool):
    form = {"name": add_user_with_password(pool).name, "password": PASSWORD, "browser": True}
    headers = {"Content-Type": "text/plain"}
    answer = pool.anonymous.post("sign-in/password", json.dumps(form).encode(), headers)
    assert answer.status == 403 and not cookies_of(answer)


def test_a_session_expires(start_pool):
    pool = start_pool(config="[server]\nsession_hours = 0.0001")
    cookie = cookie_header(sign_in(pool, add_user_with_password(pool).name, browser=True))
    wait_until(lambda: "has ended" in pool.anonymous.get("me", cookie).text)
