/* Making, listing and revoking tokens: one's own, or as staff those of the user in the path. */
#include "server/store/tokens.h"
#include "server/access/audit_trail.h"
#include "server/access/browser.h"
#include "server/api/api.h"
#include "server/http/page.h"
#include "server/http/peer.h"
#include "server/http/respond.h"

static int64_t find_subject(struct request *request, struct message *error)
{
    if (!request->id)
        return request->user.id;
    cleanup_record(user_profile) user = api_find_managed(request, error);
    return user ? user->id : -1;
}

int api_list_tokens(struct request *request, struct message *error)
{
    int64_t user_id = find_subject(request, error);
    cleanup_list(token_entry) tokens = {0};
    if (user_id < 0 || tokens_list(request->server->db, user_id, &tokens, error) < 0)
        return -1;
    FOR_EACH (token, tokens)
        token->current = some_flag(token->id == request->user.token_id);
    return respond_list(request, token_entry, tokens);
}

int api_make_token(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    const struct token_request *body = request_body(request, token_request);
    int64_t user_id = find_subject(request, error);
    int64_t count = user_id < 0 ? -1 : tokens_count(db, user_id, TOKEN_MADE, error);
    if (count < 0)
        return -1;
    if (count >= TOKENS_LIMIT)
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "A user can have %d tokens. Revoke one first.",
                      "每个用户最多有 %d 个令牌。请先撤销一个。", TOKENS_LIMIT);
    cleanup_record(new_token) token =
        tokens_issue(db, user_id, (struct token_terms){TOKEN_MADE, body->name, body->hours}, error);
    return token ? respond_record(request, MHD_HTTP_CREATED, new_token, token) : -1;
}

static int end_token(struct request *request, int64_t user_id, int64_t token_id,
                     struct message *error)
{
    if (tokens_revoke(request->server->db, token_id, error) < 0)
        return -1;
    topics_wake_user(request->server->topics, user_id);
    if (token_id == request->user.token_id && browser_session(request))
        browser_set_session(request, NULL);
    return respond_empty(request, MHD_HTTP_NO_CONTENT);
}

int api_revoke_token(struct request *request, struct message *error)
{
    gint64 token_id = 0;
    g_ascii_string_to_signed(request->id, 10, 1, G_MAXINT64, &token_id, NULL);
    int64_t owner_id = tokens_find_owner(request->server->db, token_id, error);
    if (owner_id < 0)
        return -1;
    bool is_own = owner_id == request->user.id;
    if (!owner_id || (!is_own && request->user.role != ROLE_ADMIN))
        return REFUSE(request, MHD_HTTP_NOT_FOUND, error, "You have no token with that id.",
                      "你没有该编号的令牌。");
    if (!is_own && audit_trail_begin(request, error) < 0)
        return -1;
    return end_token(request, owner_id, token_id, error);
}

int api_sign_out(struct request *request, struct message *error)
{
    return end_token(request, request->user.id, request->user.token_id, error);
}

struct sign_in_link *api_add_link(struct request *request, int64_t user_id, double hours,
                                  struct message *error)
{
    struct db *db = request->server->db;
    if (tokens_revoke_all(db, user_id, TOKEN_LINK, 0, error) < 0)
        return NULL;
    cleanup_record(new_token) token =
        tokens_issue(db, user_id, (struct token_terms){.kind = TOKEN_LINK, .hours = hours}, error);
    if (!token)
        return NULL;
    /* Browsers send a fragment to no server, so the key stays out of proxies' logs. */
    g_autofree char *path = g_strconcat("/sign-in#", token->secret, NULL);
    g_autofree char *url = peer_public_url(request, path);
    return sign_in_link_copy(
        &(struct sign_in_link){.url = url, .expires_ms = token->entry.expires_ms});
}

int api_make_link(struct request *request, struct message *error)
{
    cleanup_record(user_profile) user = api_find_managed(request, error);
    if (!user)
        return -1;
    if (user->disabled || user->role == ROLE_WORKER)
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "A worker or a disabled user cannot sign in.",
                      "工作节点或已停用的用户不能登录。");

    double hours = request_body(request, link_request)->hours;
    g_autoptr(db_transaction) transaction = db_begin(request->server->db, error);
    cleanup_record(sign_in_link) link =
        transaction ? api_add_link(request, user->id, hours, error) : NULL;
    if (!link || db_commit(transaction, error) < 0)
        return -1;
    text_set(&link->name, user->name);
    return respond_record(request, MHD_HTTP_CREATED, sign_in_link, link);
}
