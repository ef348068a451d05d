#include <math.h>

#include "common/protocol/accounts/sign_in.h"
#include "server/access/browser.h"
#include "server/accounts/account.h"
#include "server/api/api.h"
#include "server/exams/certify.h"
#include "server/http/page.h"
#include "server/http/respond.h"
#include "server/jobs/queue.h"
#include "server/store/ledger.h"
#include "server/store/tokens.h"

int api_check_authority(struct request *request, enum role role, struct message *error)
{
    if (request->user.role == ROLE_ADMIN || role == ROLE_LEARNER)
        return 0;
    return REFUSE(request, MHD_HTTP_FORBIDDEN, error,
                  "An instructor manages learners only. Ask an administrator.",
                  "教师只能管理学员。请联系管理员。");
}

struct user_profile *api_find_managed(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    g_autofree char *name = account_normalize_name(request->id);
    int64_t id = users_find(db, name, error);
    if (id == 0)
        REFUSE(request, MHD_HTTP_NOT_FOUND, error, "There is no user named \"%s\".",
               "用户“%s”不存在。", name);
    cleanup_record(user_profile) user = id > 0 ? users_describe(db, id, error) : NULL;
    return user && api_check_authority(request, user->role, error) == 0 ? g_steal_pointer(&user)
                                                                        : NULL;
}

char *api_read_user_name(struct request *request, const char *typed, struct message *error)
{
    g_autofree char *name = account_normalize_name(typed);
    if (account_check_name(name, error) == 0)
        return g_steal_pointer(&name);
    request_refuse(request, MHD_HTTP_BAD_REQUEST);
    return NULL;
}

/* `user` is NULL for a new one. */
static int refuse_taken_number(struct request *request, const struct user_profile *user,
                               const char *number, struct message *error)
{
    cleanup_record(user_profile) holder = NULL;
    if (account_find_number_holder(request->server->db, number, user, &holder, error) < 0)
        return -1;
    if (!holder)
        return 0;
    /* Whoever has an invite's code may ask, and must not learn other people's names. */
    if (request->user.role != ROLE_INSTRUCTOR && request->user.role != ROLE_ADMIN)
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "The student number %s already has an account. If it is yours, sign in or "
                      "ask an instructor for a sign-in link.",
                      "学号 %s 已有账号。如果是你本人的，请直接登录，或向教师索取登录链接。",
                      number);
    g_autofree char *person = account_name_person(holder);
    return REFUSE(request, MHD_HTTP_CONFLICT, error, "The student number %s belongs to %s.",
                  "学号 %s 已属于 %s。", number, person);
}

struct new_account *api_read_new_account(struct request *request, const struct new_account *typed,
                                         struct message *error)
{
    g_autofree char *name = api_read_user_name(request, typed->name, error);
    g_autofree char *number =
        typed->student_number ? account_normalize_name(typed->student_number) : NULL;
    int64_t existing = name ? users_find(request->server->db, name, error) : -1;
    if (existing > 0)
        REFUSE(request, MHD_HTTP_CONFLICT, error, "There is already a user named \"%s\".",
               "用户“%s”已存在。", name);
    if (existing != 0 || refuse_taken_number(request, NULL, number, error) < 0)
        return NULL;
    return new_account_copy(&(struct new_account){name, typed->display_name, number});
}

int api_get_me(struct request *request, struct message *error)
{
    cleanup_record(user_profile) user =
        users_describe(request->server->db, request->user.id, error);
    if (!user)
        return -1;
    const char *session = browser_session(request);
    g_autofree char *csrf_token = session ? browser_csrf_token(session) : NULL;
    const struct signed_in me = {.user = *user, .csrf_token = csrf_token};
    return respond_record(request, MHD_HTTP_OK, signed_in, &me);
}

int api_list_users(struct request *request, struct message *error)
{
    const struct user_query *query = request_query(request, user_query);
    cleanup_list(user_profile) users = {0};
    if (users_list(request->server->db, query->search, query->page.cursor, page_rows(&query->page),
                   &users, error) < 0)
        return -1;
    return respond_page(request, user_profile, users, &query->page, name);
}

int api_get_user(struct request *request, struct message *error)
{
    cleanup_record(user_profile) user = api_find_managed(request, error);
    return user ? respond_record(request, MHD_HTTP_OK, user_profile, user) : -1;
}

/* Gives infinity for "unlimited". */
static int read_card_hours(struct request *request, const cJSON *value, double *hours,
                           struct message *error)
{
    if (!value)
        *hours = request->server->config->new_user_hours;
    else if (request->user.role != ROLE_ADMIN)
        return REFUSE(request, MHD_HTTP_FORBIDDEN, error, "Only an administrator sets card-hours.",
                      "只有管理员可以设置卡时。");
    else if (g_strcmp0(cJSON_GetStringValue(value), "unlimited") == 0)
        *hours = INFINITY;
    else if (cJSON_IsNumber(value) && value->valuedouble >= 0 &&
             value->valuedouble <= LEDGER_MAX_GRANT_HOURS)
        *hours = value->valuedouble;
    else
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "\"card_hours\" must be a number from 0 to %d, or \"unlimited\".",
                      "“card_hours”必须是 0 到 %d 之间的数，或“unlimited”。",
                      LEDGER_MAX_GRANT_HOURS);
    return 0;
}

int api_add_user(struct request *request, struct message *error)
{
    const struct new_user *body = request_body(request, new_user);
    enum role role = body->role ?: ROLE_LEARNER;
    double hours = 0;
    cleanup_record(new_account) account = api_read_new_account(request, &body->account, error);
    if (!account || api_check_authority(request, role, error) < 0 ||
        read_card_hours(request, body->card_hours, &hours, error) < 0)
        return -1;

    struct db *db = request->server->db;
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    int64_t id = transaction ? account_create(db, account, role, hours, error) : -1;
    cleanup_record(new_token) token =
        id < 0 ? NULL : tokens_issue(db, id, (struct token_terms){.kind = TOKEN_MADE}, error);
    cleanup_record(user_profile) user = token ? users_describe(db, id, error) : NULL;
    if (!user || db_commit(transaction, error) < 0)
        return -1;
    const struct added_user added = {*user, token->secret};
    return respond_record(request, MHD_HTTP_CREATED, added_user, &added);
}

static int change_access(struct request *request, const struct user_profile *user,
                         const struct user_change *change, struct message *error)
{
    enum role role = change->role ?: user->role;
    bool disabled = change->disabled.is_set ? change->disabled.value : user->disabled;
    if (api_check_authority(request, role, error) < 0)
        return -1;
    if (role == user->role && disabled == user->disabled)
        return 0;
    if ((role == ROLE_WORKER) != (user->role == ROLE_WORKER))
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "A worker's account and a person's cannot be turned into each other.",
                      "工作节点账号与个人账号不能互相转换。");
    if (g_str_equal(user->name, "admin"))
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "The account \"admin\" stays an administrator, so that the pool has one.",
                      "账号“admin”必须保持为管理员，以保证资源池始终有管理员。");
    struct db *db = request->server->db;
    /* Other staff may have seen the user's first token, or set their password through a link. */
    bool is_promotion = role > user->role;
    if (tokens_revoke_all(db, user->id, is_promotion ? TOKEN_ANY : TOKEN_LINK, 0, error) < 0 ||
        (is_promotion && users_set_password_hash(db, user->id, NULL, error) < 0))
        return -1;
    return users_set_access(db, user->id, role, disabled, error);
}

static int change_details(struct request *request, const struct user_profile *user,
                          const struct user_change *change, struct message *error)
{
    struct db *db = request->server->db;
    g_autofree char *number =
        change->student_number ? account_normalize_name(change->student_number) : NULL;
    if (refuse_taken_number(request, user, number, error) < 0 ||
        users_set_details(db, user->id, (struct user_details){change->display_name, number},
                          error) < 0)
        return -1;
    return certify_holder(db, user->id, error);
}

int api_change_user(struct request *request, struct message *error)
{
    struct server *server = request->server;
    const struct user_change *change = request_body(request, user_change);
    cleanup_record(user_profile) user = api_find_managed(request, error);
    g_autoptr(db_transaction) transaction = user ? db_begin(server->db, error) : NULL;
    if (!transaction || change_access(request, user, change, error) < 0 ||
        change_details(request, user, change, error) < 0 || db_commit(transaction, error) < 0)
        return -1;
    topics_wake_user(server->topics, user->id);
    if (change->disabled.value && queue_cancel_user(server, user->id, error) < 0)
        return -1;
    cleanup_record(user_profile) changed = users_describe(server->db, user->id, error);
    return changed ? respond_record(request, MHD_HTTP_OK, user_profile, changed) : -1;
}
