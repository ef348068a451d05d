#include "server/access/authorize.h"

#include "server/access/browser.h"
#include "server/http/connections.h"
#include "server/http/respond.h"
#include "server/store/tokens.h"

static int ask_for_token(struct request *request)
{
    respond_add_header(request, MHD_HTTP_HEADER_WWW_AUTHENTICATE, "Bearer");
    return request_refuse(request, MHD_HTTP_UNAUTHORIZED);
}

static int admit_user(struct request *request, struct message *error)
{
    if (!(1U << request->user.role & request->route->roles))
        return REFUSE(request, MHD_HTTP_FORBIDDEN, error,
                      "This account's role does not allow that.", "此账号的角色无权执行该操作。");
    return connections_claim(request, error);
}

int authorize_token(struct request *request, const char *token, struct message *error)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(token ?: ""));
    if (tokens_identify(request->server->db, trimmed, TOKEN_BEARER, &request->user, error) < 0)
        return -1;
    if (request->user.id)
        return admit_user(request, error);
    if (*trimmed)
        MESSAGE_SET(error,
                    "The token is not valid in this pool. Check that it was copied whole. If it "
                    "has expired or been revoked, sign in again.",
                    "令牌在此资源池中无效。请检查是否复制完整；如已过期或被撤销，请重新登录。");
    else
        MESSAGE_SET(error, "A token is needed. Sign in, or ask the pool's administrator for one.",
                    "需要令牌。请登录，或向资源池管理员索取。");
    return ask_for_token(request);
}

static int authorize_session(struct request *request, const char *session, struct message *error)
{
    if (tokens_identify(request->server->db, session, TOKEN_SESSION, &request->user, error) < 0)
        return -1;
    if (!request->user.id) {
        MESSAGE_SET(error, "The session has ended. Sign in again.", "会话已结束，请重新登录。");
        return ask_for_token(request);
    }
    return browser_check_csrf(request, error) < 0 ? -1 : admit_user(request, error);
}

int authorize_request(struct request *request, struct message *error)
{
    const char *session = browser_session(request);
    if (session)
        return authorize_session(request, session, error);
    return authorize_token(request, request_bearer_token(request), error);
}

int authorize_again(struct request *request, struct message *error)
{
    int holds = request->user.id ? tokens_confirm(request->server->db, &request->user, error) : 1;
    if (holds != 0)
        return MIN(holds, 0);
    MESSAGE_SET(error, "Your access changed while this request was open.",
                "请求尚未结束时，你的访问权限发生了变化。");
    return ask_for_token(request);
}
