/* The three ways in, by password, link and invite, and the change of a password. */
#include "server/access/browser.h"
#include "server/access/password.h"
#include "server/accounts/account.h"
#include "server/api/api.h"
#include "server/http/peer.h"
#include "server/http/respond.h"
#include "server/store/invites.h"
#include "server/store/tokens.h"

static int remember_browser(struct request *request, int64_t user_id, struct message *error)
{
    g_autofree char *place = browser_mark(request);
    return users_remember_place(request->server->db, user_id, place, error);
}

/* Commits, and gives a browser its session or a program its token. */
static int let_in(struct request *request, db_transaction *transaction, int64_t user_id,
                  bool in_browser, struct message *error)
{
    struct db *db = request->server->db;
    g_autofree char *address = peer_address(request);
    g_autofree char *network = peer_network(request);
    struct token_terms terms = {TOKEN_SIGN_IN, address, 0};
    if (in_browser)
        terms =
            (struct token_terms){TOKEN_SESSION, address, request->server->config->session_hours};
    cleanup_record(new_token) token = tokens_issue(db, user_id, terms, error);
    cleanup_record(user_profile) user = token ? users_describe(db, user_id, error) : NULL;
    if (!user || users_remember_place(db, user_id, network, error) < 0 ||
        (in_browser && remember_browser(request, user_id, error) < 0) ||
        db_commit(transaction, error) < 0)
        return -1;

    g_autofree char *csrf_token = in_browser ? browser_csrf_token(token->secret) : NULL;
    if (in_browser)
        browser_set_session(request, token->secret);
    const struct signed_in answer = {*user, in_browser ? NULL : token->secret, csrf_token};
    return respond_record(request, MHD_HTTP_CREATED, signed_in, &answer);
}

static struct password_order order_for(const struct user_profile *user)
{
    return (struct password_order){
        .account = user->name, .user_id = user->id, .stored_hash = user->password_hash};
}

int api_sign_in_by_password(struct request *request, struct message *error)
{
    const struct password_sign_in *body = request_body(request, password_sign_in);
    if (body->browser && browser_check_own_page(request, error) < 0)
        return -1;
    struct db *db = request->server->db;
    g_autofree char *name = api_read_user_name(request, body->name, error);
    int64_t user_id = name ? users_find(db, name, error) : -1;
    cleanup_record(user_profile) user = NULL;
    if (user_id < 0 || users_read(db, user_id, &user, error) < 0)
        return -1;

    struct password_order order = {name, user_id, user ? user->password_hash : NULL,
                                   .guess = body->password};
    int status = password_process(request, &order, NULL, error);
    if (status <= 0)
        return status;
    if (!user || user->disabled)
        return REFUSE(request, MHD_HTTP_FORBIDDEN, error,
                      "This account is disabled. Ask an instructor.", "此账号已停用，请联系教师。");
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    return transaction ? let_in(request, transaction, user_id, body->browser, error) : -1;
}

/* Also ends the user's tokens of those kinds, except for the one that this request showed. */
static int store_password(struct request *request, int64_t user_id, const char *hash,
                          unsigned ended_kinds, struct message *error)
{
    struct db *db = request->server->db;
    if (users_set_password_hash(db, user_id, hash, error) < 0 ||
        tokens_revoke_all(db, user_id, ended_kinds, request->user.token_id, error) < 0)
        return -1;
    topics_wake_user(request->server->topics, user_id);
    return 0;
}

static struct user_profile *find_link_holder(struct request *request, const char *key,
                                             struct message *error)
{
    struct user holder;
    struct user_profile *user;
    if (tokens_identify(request->server->db, key, TOKEN_LINK, &holder, error) < 0 ||
        users_read(request->server->db, holder.id, &user, error) < 0)
        return NULL;
    if (!user)
        REFUSE(request, MHD_HTTP_FORBIDDEN, error,
               "The link has been used, has expired or was not copied whole. Ask an instructor "
               "for a new one.",
               "链接已使用、已过期或复制不完整。请向教师索取新的链接。");
    return user;
}

int api_sign_in_by_link(struct request *request, struct message *error)
{
    const struct link_sign_in *body = request_body(request, link_sign_in);
    if (body->browser && browser_check_own_page(request, error) < 0)
        return -1;
    cleanup_record(user_profile) user = find_link_holder(request, body->key, error);
    if (!user)
        return -1;
    struct password_order order = order_for(user);
    order.chosen = body->password;
    const char *hash;
    int status = password_process(request, &order, &hash, error);
    if (status <= 0)
        return status;

    /* Whoever learned the old password may have made tokens with it. */
    unsigned ended_kinds = order.stored_hash ? TOKEN_ANY : TOKEN_LINK;
    g_autoptr(db_transaction) transaction = db_begin(request->server->db, error);
    if (!transaction || store_password(request, order.user_id, hash, ended_kinds, error) < 0)
        return -1;
    return let_in(request, transaction, order.user_id, body->browser, error);
}

static int64_t find_invite(struct request *request, const char *code, struct message *error)
{
    int64_t id = invites_find_usable(request->server->db, code, error);
    if (id == 0)
        return REFUSE(request, MHD_HTTP_FORBIDDEN, error,
                      "The invite code is wrong, has expired or is used up. Ask an instructor.",
                      "邀请码错误、已过期或名额已满。请联系教师。");
    return id;
}

int api_sign_in_by_invite(struct request *request, struct message *error)
{
    const struct invite_sign_in *body = request_body(request, invite_sign_in);
    if (body->browser && browser_check_own_page(request, error) < 0)
        return -1;
    int64_t invite_id = find_invite(request, body->code, error);
    cleanup_record(new_account) account =
        invite_id < 0 ? NULL : api_read_new_account(request, &body->account, error);
    if (!account)
        return -1;
    struct password_order order = {.account = account->name, .chosen = body->password};
    const char *hash;
    int status = password_process(request, &order, &hash, error);
    if (status <= 0)
        return status;

    struct db *db = request->server->db;
    double hours = request->server->config->new_user_hours;
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    int64_t user_id = transaction ? account_create(db, account, ROLE_LEARNER, hours, error) : -1;
    if (user_id < 0 || users_set_password_hash(db, user_id, hash, error) < 0 ||
        invites_use(db, invite_id, user_id, error) < 0)
        return -1;
    return let_in(request, transaction, user_id, body->browser, error);
}

int api_set_password(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    const struct password_change *body = request_body(request, password_change);
    cleanup_record(user_profile) user = users_describe(db, request->user.id, error);
    if (!user)
        return -1;
    if (user->password_hash && !body->current_password)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "\"current_password\" is missing.",
                      "缺少“current_password”。");
    struct password_order order = order_for(user);
    order.chosen = body->password;
    order.guess = user->password_hash ? body->current_password : NULL;
    const char *hash;
    int status = password_process(request, &order, &hash, error);
    if (status <= 0)
        return status;

    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction ||
        store_password(request, order.user_id, hash, TOKEN_ANY & ~TOKEN_MADE, error) < 0 ||
        db_commit(transaction, error) < 0)
        return -1;
    return respond_empty(request, MHD_HTTP_NO_CONTENT);
}
