#include <math.h>

#include "server/access/account.h"
#include "server/access/browser.h"
#include "server/api/api.h"
#include "server/api/fields.h"
#include "server/exams/certify.h"
#include "server/http/body.h"
#include "server/http/page.h"
#include "server/http/respond.h"
#include "server/http/wait.h"
#include "server/jobs/queue.h"
#include "server/store/ledger.h"
#include "server/store/tokens.h"

static int respond_user(struct request *request, int64_t id, struct message *error)
{
    g_autoptr(cJSON) user = users_describe(request->server->db, id, error);
    return user ? respond_json(request, MHD_HTTP_OK, user) : -1;
}

int api_get_me(struct request *request, struct message *error)
{
    g_autoptr(cJSON) user = users_describe(request->server->db, request->user.id, error);
    if (!user)
        return -1;
    const char *session = browser_session(request);
    if (session) {
        g_autofree char *csrf_token = browser_csrf_token(session);
        json_set_text(user, "csrf_token", csrf_token);
    }
    return respond_json(request, MHD_HTTP_OK, user);
}

int api_list_users(struct request *request, struct message *error)
{
    int count = page_fetch_count(request, error);
    if (count < 0)
        return -1;
    g_autoptr(cJSON) users = users_list(request->server->db, request_parameter(request, "search"),
                                        request_parameter(request, "cursor"), count, error);
    return users ? page_respond(request, users, count, "name") : -1;
}

int api_get_user(struct request *request, struct message *error)
{
    g_autoptr(cJSON) record = account_find_managed(request, error);
    return record ? respond_user(request, json_integer(record, "id", 0), error) : -1;
}

/* Leaves the role alone if the body names none. */
static int read_role(struct request *request, enum role *role, struct message *error)
{
    g_autofree char *name = NULL;
    if (fields_line(request, "role", &name, error) < 0)
        return -1;
    if (name)
        *role = role_find(name);
    if (!*role)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "\"role\" must be learner, instructor, admin or worker.",
                      "“role”必须是 learner、instructor、admin 或 worker。");
    return account_check_authority(request, *role, error);
}

/* Gives infinity for "unlimited". */
static int read_card_hours(struct request *request, double *hours, struct message *error)
{
    const cJSON *value = json_member(body_json(request), "card_hours");
    if (!value || cJSON_IsNull(value))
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
    g_auto(NewAccount) account = {0};
    enum role role = ROLE_LEARNER;
    double hours = 0;
    if (FIELDS_ALLOW(request, error, "name", "display_name", "student_number", "role",
                     "card_hours") < 0 ||
        account_read_new(request, &account, error) < 0 || read_role(request, &role, error) < 0 ||
        read_card_hours(request, &hours, error) < 0)
        return -1;

    struct db *db = request->server->db;
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    int64_t id = transaction ? account_create(db, &account, role, hours, error) : -1;
    g_autoptr(cJSON) token =
        id < 0 ? NULL : tokens_issue(db, id, (struct token_terms){.kind = TOKEN_MADE}, error);
    g_autoptr(cJSON) user = token ? users_describe(db, id, error) : NULL;
    if (!user || db_commit(transaction, error) < 0)
        return -1;
    json_set_text(user, "token", json_string(token, "token", ""));
    return respond_json(request, MHD_HTTP_CREATED, user);
}

static int change_access(struct request *request, const cJSON *record, struct message *error)
{
    const enum role old_role = role_find(json_string(record, "role", ""));
    enum role role = old_role;
    bool disabled = json_is_true(record, "disabled");
    if (read_role(request, &role, error) < 0 ||
        fields_flag(request, "disabled", &disabled, error) < 0)
        return -1;
    if (role == old_role && disabled == json_is_true(record, "disabled"))
        return 0;
    if ((role == ROLE_WORKER) != (old_role == ROLE_WORKER))
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "A worker's account and a person's cannot be turned into each other.",
                      "工作节点账号与个人账号不能互相转换。");
    if (g_str_equal(json_string(record, "name", ""), "admin"))
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "The account \"admin\" stays an administrator, so that the pool has one.",
                      "账号“admin”必须保持为管理员，以保证资源池始终有管理员。");
    struct db *db = request->server->db;
    int64_t id = json_integer(record, "id", 0);
    /* Other staff may have seen the user's first token, or set their password through a link. */
    bool is_promotion = role > old_role;
    if (tokens_revoke_all(db, id, is_promotion ? TOKEN_ANY : TOKEN_LINK, 0, error) < 0 ||
        (is_promotion && users_set_password_hash(db, id, NULL, error) < 0))
        return -1;
    return users_set_access(db, id, role, disabled, error);
}

static int change_details(struct request *request, int64_t id, struct message *error)
{
    g_autofree char *display_name = NULL, *student_number = NULL;
    g_autoptr(cJSON) user = users_describe(request->server->db, id, error);
    if (!user || fields_line(request, "display_name", &display_name, error) < 0 ||
        account_read_number(request, user, &student_number, error) < 0)
        return -1;
    struct user_details details = {display_name, student_number};
    if (users_set_details(request->server->db, id, details, error) < 0)
        return -1;
    return certify_holder(request->server->db, id, error);
}

int api_change_user(struct request *request, struct message *error)
{
    g_autoptr(cJSON) record = account_find_managed(request, error);
    if (!record ||
        FIELDS_ALLOW(request, error, "display_name", "student_number", "role", "disabled") < 0)
        return -1;

    int64_t id = json_integer(record, "id", 0);
    g_autoptr(db_transaction) transaction = db_begin(request->server->db, error);
    if (!transaction || change_access(request, record, error) < 0 ||
        change_details(request, id, error) < 0 || db_commit(transaction, error) < 0)
        return -1;
    topics_wake_user(request->server->topics, id);
    if (json_is_true(body_json(request), "disabled") &&
        queue_cancel_user(request->server, id, error) < 0)
        return -1;
    return respond_user(request, id, error);
}
