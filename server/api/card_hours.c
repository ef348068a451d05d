/* Reading the ledger, and granting card-hours. */
#include <math.h>

#include "server/api/api.h"
#include "server/api/fields.h"
#include "server/api/storage.h"
#include "server/http/body.h"
#include "server/http/page.h"
#include "server/http/respond.h"
#include "server/schedule/dispatch.h"
#include "server/store/ledger.h"

enum {
    LONGEST_REASON = 200,
};

static const double LAST_CURSOR = 1e15;

static cJSON *describe_balance(const struct server *server, int64_t user_id, struct message *error)
{
    struct balance balance;
    if (ledger_balance(server->db, user_id, &balance, error) < 0)
        return NULL;
    cJSON *user = users_describe(server->db, user_id, error);
    if (user) {
        cJSON_AddNumberToObject(user, "card_seconds_reserved", (double)balance.reserved_us / 1e6);
        cJSON *rates = cJSON_AddObjectToObject(user, "rates");
        cJSON_AddNumberToObject(rates, "cpu", server->config->cpu_rate);
        cJSON_AddNumberToObject(rates, "npu", server->config->npu_rate);
    }
    return user;
}

int api_get_quota(struct request *request, struct message *error)
{
    double cursor = LAST_CURSOR;
    int64_t user_id = api_find_subject(request, error);
    int fetch_count = user_id < 0 ? -1 : page_fetch_count(request, error);
    if (fetch_count < 0 ||
        request_number(request, "cursor", (struct number_range){1, LAST_CURSOR, true}, &cursor,
                       error) < 0)
        return -1;
    g_autoptr(cJSON) quota = describe_balance(request->server, user_id, error);
    cJSON *entries =
        quota ? ledger_list(request->server->db, user_id, (int64_t)cursor, fetch_count, error)
              : NULL;
    if (!entries)
        return -1;
    g_autoptr(cJSON) following = cJSON_DetachItemFromArray(entries, fetch_count - 1);
    const cJSON *last = following ? cJSON_GetArrayItem(entries, fetch_count - 2) : NULL;
    json_set(quota, "items", entries);
    json_set_text(quota, "next", json_string(last, "id", NULL));
    return respond_json(request, MHD_HTTP_OK, quota);
}

struct grant {
    enum {
        GRANT_HOURS,
        GRANT_UNLIMITED,
        GRANT_LIMITED,
    } kind;
    int64_t amount_us;
    const char *reason;
    int64_t expires_ms; /* 0 for never. */
};

static int read_amount(const cJSON *body, struct grant *grant, struct message *error)
{
    const char *word = json_string(body, "card_hours", "");
    double hours = json_number(body, "card_hours", 0);
    if (g_str_equal(word, "unlimited"))
        grant->kind = GRANT_UNLIMITED;
    else if (g_str_equal(word, "limited"))
        grant->kind = GRANT_LIMITED;
    else if (hours != 0 && fabs(hours) <= LEDGER_MAX_GRANT_HOURS)
        grant->amount_us = llround(hours * LEDGER_US_PER_HOUR);
    else if (*word)
        return FAIL(error, "The card-hours must be a number, \"unlimited\" or \"limited\".",
                    "卡时必须是数字，或“unlimited”“limited”。");
    else
        return FAIL(error, "The card-hours must be a number other than 0, of at most %d.",
                    "卡时必须是不超过 %d 的非零数。", LEDGER_MAX_GRANT_HOURS);
    return 0;
}

static int read_expiry(struct request *request, struct grant *grant, struct message *error)
{
    const cJSON *value = json_member(body_json(request), "expires_at");
    if (!value || cJSON_IsNull(value))
        return 0;
    if (grant->amount_us <= 0)
        return FAIL(error, "Only a grant of more hours can expire.",
                    "只有追加的卡时才能设置有效期。");
    if (fields_time(request, "expires_at", &grant->expires_ms, error) < 0)
        return -1;
    if (grant->expires_ms <= g_get_real_time() / 1000)
        return FAIL(error, "The expiry has passed already.", "有效期已过。");
    return 0;
}

static int read_grant(const cJSON *body, struct grant *grant, struct message *error)
{
    *grant = (struct grant){.kind = GRANT_HOURS, .reason = json_string(body, "reason", "")};
    if (!*grant->reason || !g_utf8_validate(grant->reason, -1, NULL) ||
        g_utf8_strlen(grant->reason, -1) > LONGEST_REASON)
        return FAIL(error, "A grant needs a reason of 1 to %d characters, which its users see.",
                    "发放卡时需要填写事由（1 到 %d 个字符），用户可以看到。", LONGEST_REASON);
    if (!json_string(body, "user", NULL) == !json_string(body, "group", NULL))
        return FAIL(error, "A grant is for either a user or a group.",
                    "发放对象须是一个用户或一个分组，二者选一。");
    return read_amount(body, grant, error);
}

/* Returns rows with each one's `id`. */
static cJSON *find_recipients(struct request *request, struct message *error)
{
    const char *group = json_string(body_json(request), "group", NULL);
    if (group)
        return api_find_members(request, group, error);
    int64_t id = api_find_user_id(request, json_string(body_json(request), "user", ""), error);
    if (id < 0)
        return NULL;
    cJSON *user = cJSON_CreateObject();
    cJSON_AddNumberToObject(user, "id", (double)id);
    cJSON *users = cJSON_CreateArray();
    cJSON_AddItemToArray(users, user);
    return users;
}

static int give(struct db *db, int64_t user_id, const struct grant *grant, struct message *error)
{
    if (grant->kind != GRANT_HOURS &&
        ledger_set_unlimited(db, user_id, grant->kind == GRANT_UNLIMITED, error) < 0)
        return -1;
    if (grant->expires_ms)
        return ledger_grant_until(db, user_id, grant->amount_us, grant->reason, grant->expires_ms,
                                  error);
    return ledger_grant(db, user_id, grant->amount_us, grant->reason, error);
}

/* Returns the recipients as they are afterwards. It needs a transaction. */
static cJSON *give_to_all(struct db *db, const cJSON *recipients, const struct grant *grant,
                          struct message *error)
{
    g_autoptr(cJSON) users = cJSON_CreateArray();
    const cJSON *recipient;
    cJSON_ArrayForEach (recipient, recipients) {
        int64_t id = json_integer(recipient, "id", 0);
        cJSON *user = give(db, id, grant, error) < 0 ? NULL : users_describe(db, id, error);
        if (!user)
            return NULL;
        cJSON_AddItemToArray(users, user);
    }
    return g_steal_pointer(&users);
}

int api_add_grant(struct request *request, struct message *error)
{
    struct server *server = request->server;
    struct grant grant;
    if (FIELDS_ALLOW(request, error, "user", "group", "card_hours", "reason", "expires_at") < 0)
        return -1;
    if (read_grant(body_json(request), &grant, error) < 0 ||
        read_expiry(request, &grant, error) < 0)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    g_autoptr(cJSON) recipients = find_recipients(request, error);
    g_autoptr(db_transaction) transaction = recipients ? db_begin(server->db, error) : NULL;
    g_autoptr(cJSON) users =
        transaction ? give_to_all(server->db, recipients, &grant, error) : NULL;
    if (!users || db_commit(transaction, error) < 0)
        return -1;
    const cJSON *recipient;
    cJSON_ArrayForEach (recipient, recipients)
        dispatch_note_user(server, json_integer(recipient, "id", 0));
    return respond_items(request, users, NULL);
}
