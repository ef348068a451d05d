/* Making, listing and revoking tokens: one's own, or as staff those of the user in the path. */
#include "server/store/tokens.h"
#include "server/access/account.h"
#include "server/access/audit_trail.h"
#include "server/access/browser.h"
#include "server/api/api.h"
#include "server/api/fields.h"
#include "server/http/respond.h"
#include "server/http/wait.h"

static int64_t find_subject(struct request *request, struct message *error)
{
    if (!request->id)
        return request->user.id;
    g_autoptr(cJSON) record = account_find_managed(request, error);
    return json_integer(record, "id", -1);
}

int api_list_tokens(struct request *request, struct message *error)
{
    int64_t user_id = find_subject(request, error);
    g_autoptr(cJSON) tokens = user_id < 0 ? NULL : tokens_list(request->server->db, user_id, error);
    if (!tokens)
        return -1;
    cJSON *token;
    cJSON_ArrayForEach (token, tokens)
        cJSON_AddBoolToObject(token, "current",
                              json_integer(token, "id", 0) == request->user.token_id);
    return respond_items(request, tokens, NULL);
}

int api_make_token(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    g_autofree char *name = NULL;
    double hours = 0;
    int64_t user_id = find_subject(request, error);
    if (user_id < 0 || FIELDS_ALLOW(request, error, "name", "hours") < 0 ||
        fields_line(request, "name", &name, error) < 0 ||
        fields_number(request, "hours", LIFETIME_HOURS, &hours, error) < 0)
        return -1;
    int64_t count = tokens_count(db, user_id, TOKEN_MADE, error);
    if (count < 0)
        return -1;
    if (count >= TOKENS_LIMIT)
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "A user can have %d tokens. Revoke one first.",
                      "每个用户最多有 %d 个令牌。请先撤销一个。", TOKENS_LIMIT);
    g_autoptr(cJSON) token =
        tokens_issue(db, user_id, (struct token_terms){TOKEN_MADE, name, hours}, error);
    return token ? respond_json(request, MHD_HTTP_CREATED, token) : -1;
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

int api_make_link(struct request *request, struct message *error)
{
    double hours = ACCOUNT_LINK_HOURS;
    g_autoptr(cJSON) record = account_find_managed(request, error);
    if (!record || FIELDS_ALLOW(request, error, "hours") < 0 ||
        fields_number(request, "hours", LIFETIME_HOURS, &hours, error) < 0)
        return -1;
    if (json_is_true(record, "disabled") ||
        role_find(json_string(record, "role", "")) == ROLE_WORKER)
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "A worker or a disabled user cannot sign in.",
                      "工作节点或已停用的用户不能登录。");

    g_autoptr(cJSON) link = cJSON_CreateObject();
    json_set_text(link, "name", json_string(record, "name", ""));
    g_autoptr(db_transaction) transaction = db_begin(request->server->db, error);
    if (!transaction ||
        account_add_link(request, json_integer(record, "id", 0), hours, link, error) < 0 ||
        db_commit(transaction, error) < 0)
        return -1;
    return respond_json(request, MHD_HTTP_CREATED, link);
}
