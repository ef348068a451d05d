#include "server/access/browser.h"

#include <math.h>
#include <string.h>

#include "server/http/peer.h"
#include "server/http/respond.h"
#include "server/store/secret.h"

enum {
    MARK_BYTES = 16,
    MARK_LIFETIME_S = 365 * 24 * 3600,
};

static const char SESSION_COOKIE[] = "npupool_session";
static const char MARK_COOKIE[] = "npupool_browser";

/* Browsers let no other host, not even a sibling, set a cookie with this prefix. */
static char *cookie_name(const struct request *request, const char *name)
{
    return g_strconcat(peer_uses_https(request) ? "__Host-" : "", name, NULL);
}

static const char *read_cookie(const struct request *request, const char *name)
{
    g_autofree char *full_name = cookie_name(request, name);
    const char *value =
        MHD_lookup_connection_value(request->connection, MHD_COOKIE_KIND, full_name);
    return value && *value && strspn(value, "0123456789abcdef") == strlen(value) ? value : NULL;
}

static void set_cookie(struct request *request, const char *name, const char *value,
                       double lifetime_s)
{
    g_autofree char *full_name = cookie_name(request, name);
    g_autofree char *cookie =
        g_strdup_printf("%s=%s; Path=/; Max-Age=%.0f; HttpOnly; SameSite=Lax%s", full_name, value,
                        ceil(lifetime_s), peer_uses_https(request) ? "; Secure" : "");
    respond_add_header(request, MHD_HTTP_HEADER_SET_COOKIE, cookie);
}

const char *browser_session(const struct request *request)
{
    return request_bearer_token(request) ? NULL : read_cookie(request, SESSION_COOKIE);
}

void browser_set_session(struct request *request, const char *session)
{
    set_cookie(request, SESSION_COOKIE, session ?: "",
               session ? request->server->config->session_hours * 3600 : 0);
}

char *browser_csrf_token(const char *session)
{
    g_autofree char *text = g_strconcat("csrf:", session, NULL);
    return secret_hash(text);
}

int browser_check_csrf(struct request *request, struct message *error)
{
    if (g_str_equal(request->route->method, "GET"))
        return 0;
    g_autofree char *expected = browser_csrf_token(browser_session(request));
    if (secret_equals(expected, request_header(request, "X-CSRF-Token") ?: ""))
        return 0;
    return REFUSE(request, MHD_HTTP_FORBIDDEN, error,
                  "The request lacks this session's X-CSRF-Token. Reload the page.",
                  "请求缺少此会话的 X-CSRF-Token。请刷新页面。");
}

/* Another site's page can send this type only with a permission that npud never gives. */
int browser_check_own_page(struct request *request, struct message *error)
{
    const char *type = request_header(request, MHD_HTTP_HEADER_CONTENT_TYPE);
    if (type && g_ascii_strncasecmp(type, TYPE_JSON, strlen(TYPE_JSON)) == 0)
        return 0;
    return REFUSE(request, MHD_HTTP_FORBIDDEN, error,
                  "A browser signs in with Content-Type: application/json.",
                  "浏览器登录时必须使用 Content-Type: application/json。");
}

char *browser_place(const struct request *request)
{
    const char *mark = read_cookie(request, MARK_COOKIE);
    return mark ? secret_hash(mark) : NULL;
}

/* A computer that several learners share keeps one mark for them all. */
char *browser_mark(struct request *request)
{
    g_autofree char *mark =
        g_strdup(read_cookie(request, MARK_COOKIE)) ?: secret_random(MARK_BYTES);
    set_cookie(request, MARK_COOKIE, mark, MARK_LIFETIME_S);
    return secret_hash(mark);
}
