/* The three ways in, by password, link and invite, and the change of a password. */
#include "server/access/account.h"
#include "server/access/browser.h"
#include "server/access/password.h"
#include "server/api/api.h"
#include "server/api/fields.h"
#include "server/http/body.h"
#include "server/http/peer.h"
#include "server/http/respond.h"
#include "server/http/wait.h"
#include "server/store/invites.h"
#include "server/store/tokens.h"

static int check_browser(struct request *request, struct message *error)
{
    bool in_browser = false;
    if (fields_flag(request, "browser", &in_browser, error) < 0)
        return -1;
    return in_browser ? browser_check_own_page(request, error) : 0;
}

static int remember_browser(struct request *request, int64_t user_id, struct message *error)
{
    g_autofree char *place = browser_mark(request);
    return users_remember_place(request->server->db, user_id, place, error);
}

/* Commits, and gives a browser its session or a program its token. */
static int let_in(struct request *request, db_transaction *transaction, int64_t user_id,
                  struct message *error)
{
    struct db *db = request->server->db;
    bool in_browser = json_is_true(body_json(request), "browser");
    g_autofree char *address = peer_address(request);
    g_autofree char *network = peer_network(request);
    struct token_terms terms = {TOKEN_SIGN_IN, address, 0};
    if (in_browser)
        terms =
            (struct token_terms){TOKEN_SESSION, address, request->server->config->session_hours};
    g_autoptr(cJSON) token = tokens_issue(db, user_id, terms, error);
    g_autoptr(cJSON) user = token ? users_describe(db, user_id, error) : NULL;
    if (!user || users_remember_place(db, user_id, network, error) < 0 ||
        (in_browser && remember_browser(request, user_id, error) < 0) ||
        db_commit(transaction, error) < 0)
        return -1;

    const char *secret = json_string(token, "token", "");
    if (in_browser) {
        g_autofree char *csrf_token = browser_csrf_token(secret);
        json_set_text(user, "csrf_token", csrf_token);
        browser_set_session(request, secret);
    } else {
        json_set_text(user, "token", secret);
    }
    return respond_json(request, MHD_HTTP_CREATED, user);
}

static struct password_order order_for(const cJSON *record)
{
    return (struct password_order){
        .account = json_string(record, "name", ""),
        .user_id = json_integer(record, "id", 0),
        .stored_hash = json_string(record, "password_hash", NULL),
    };
}

int api_sign_in_by_password(struct request *request, struct message *error)
{
    if (FIELDS_ALLOW(request, error, "name", "password", "browser") < 0 ||
        check_browser(request, error) < 0)
        return -1;
    struct db *db = request->server->db;
    g_autofree char *name = account_read_name(request, error);
    int64_t user_id = name ? users_find(db, name, error) : -1;
    g_autoptr(cJSON) record = NULL;
    if (user_id < 0 || users_read(db, user_id, &record, error) < 0)
        return -1;

    struct password_order order = order_for(record);
    order.account = name;
    if (fields_text(request, "password", &order.guess, error) < 0)
        return -1;
    int status = password_process(request, &order, NULL, error);
    if (status <= 0)
        return status;
    if (json_is_true(record, "disabled"))
        return REFUSE(request, MHD_HTTP_FORBIDDEN, error,
                      "This account is disabled. Ask an instructor.", "此账号已停用，请联系教师。");
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    return transaction ? let_in(request, transaction, user_id, error) : -1;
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

static cJSON *find_link_holder(struct request *request, struct message *error)
{
    const char *key;
    struct user holder;
    cJSON *record;
    if (fields_text(request, "key", &key, error) < 0 ||
        tokens_identify(request->server->db, key, TOKEN_LINK, &holder, error) < 0 ||
        users_read(request->server->db, holder.id, &record, error) < 0)
        return NULL;
    if (!record)
        REFUSE(request, MHD_HTTP_FORBIDDEN, error,
               "The link has been used, has expired or was not copied whole. Ask an instructor "
               "for a new one.",
               "链接已使用、已过期或复制不完整。请向教师索取新的链接。");
    return record;
}

int api_sign_in_by_link(struct request *request, struct message *error)
{
    if (FIELDS_ALLOW(request, error, "key", "password", "browser") < 0 ||
        check_browser(request, error) < 0)
        return -1;
    g_autoptr(cJSON) record = find_link_holder(request, error);
    struct password_order order = order_for(record);
    if (!record || fields_text(request, "password", &order.chosen, error) < 0)
        return -1;
    const char *hash;
    int status = password_process(request, &order, &hash, error);
    if (status <= 0)
        return status;

    /* Whoever learned the old password may have made tokens with it. */
    unsigned ended_kinds = order.stored_hash ? TOKEN_ANY : TOKEN_LINK;
    g_autoptr(db_transaction) transaction = db_begin(request->server->db, error);
    if (!transaction || store_password(request, order.user_id, hash, ended_kinds, error) < 0)
        return -1;
    return let_in(request, transaction, order.user_id, error);
}

static int64_t find_invite(struct request *request, struct message *error)
{
    const char *code;
    if (fields_text(request, "code", &code, error) < 0)
        return -1;
    int64_t id = invites_find_usable(request->server->db, code, error);
    if (id == 0)
        return REFUSE(request, MHD_HTTP_FORBIDDEN, error,
                      "The invite code is wrong, has expired or is used up. Ask an instructor.",
                      "邀请码错误、已过期或名额已满。请联系教师。");
    return id;
}

int api_sign_in_by_invite(struct request *request, struct message *error)
{
    if (FIELDS_ALLOW(request, error, "code", "name", "password", "display_name", "student_number",
                     "browser") < 0 ||
        check_browser(request, error) < 0)
        return -1;
    g_auto(NewAccount) account = {0};
    struct password_order order = {0};
    int64_t invite_id = find_invite(request, error);
    if (invite_id < 0 || account_read_new(request, &account, error) < 0 ||
        fields_text(request, "password", &order.chosen, error) < 0)
        return -1;
    order.account = account.name;
    const char *hash;
    int status = password_process(request, &order, &hash, error);
    if (status <= 0)
        return status;

    struct db *db = request->server->db;
    double hours = request->server->config->new_user_hours;
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    int64_t user_id = transaction ? account_create(db, &account, ROLE_LEARNER, hours, error) : -1;
    if (user_id < 0 || users_set_password_hash(db, user_id, hash, error) < 0 ||
        invites_use(db, invite_id, user_id, error) < 0)
        return -1;
    return let_in(request, transaction, user_id, error);
}

int api_set_password(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    g_autoptr(cJSON) record = NULL;
    if (FIELDS_ALLOW(request, error, "current_password", "password") < 0 ||
        users_read(db, request->user.id, &record, error) < 0)
        return -1;
    struct password_order order = order_for(record);
    if (fields_text(request, "password", &order.chosen, error) < 0 ||
        (order.stored_hash && fields_text(request, "current_password", &order.guess, error) < 0))
        return -1;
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
