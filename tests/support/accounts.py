"""Ways into a pool, as people take them."""

from http.cookies import SimpleCookie

from support.pool import Client

PASSWORD = "correct 马 battery"


def add_user_with_password(pool, name=None, **fields):
    user = pool.add_user(name, **fields)
    user.request("PUT", "me/password", {"password": PASSWORD}).expect(204)
    return user


def sign_in(pool, name, password=PASSWORD, headers=(), **fields):
    form = {"name": name, "password": password, **fields}
    return pool.anonymous.post("sign-in/password", form, headers)


def cookies_of(answer):
    jar = SimpleCookie()
    for line in answer.headers.get_all("Set-Cookie", []):
        jar.load(line)
    return jar


def cookie_header(answer):
    return {"Cookie": "; ".join(f"{c.key}={c.value}" for c in cookies_of(answer).values())}


def client_of(pool, answer):
    user = answer.expect(201)
    return Client(pool, user["token"], user["name"])
