/* Reading the ledger, and granting card-hours. */
#include <math.h>

#include "server/api/api.h"
#include "server/api/groups.h"
#include "server/api/jobs.h"
#include "server/http/page.h"
#include "server/http/respond.h"
#include "server/schedule/dispatch.h"
#include "server/store/ledger.h"

enum {
    LONGEST_REASON = 200,
};

int api_get_quota(struct request *request, struct message *error)
{
    const struct server *server = request->server;
    const struct page_query *page = &request_query(request, quota_query)->page;
    int64_t user_id = api_find_subject(
        request, &(struct subject_query){request_query(request, quota_query)->user}, error);
    int64_t before_id = user_id < 0 ? -1 : page_read_id(request, page, error);
    cleanup_record(user_profile) user =
        before_id < 0 ? NULL : users_describe(server->db, user_id, error);
    cleanup_list(ledger_entry) entries = {0};
    struct balance balance;
    if (!user || ledger_balance(server->db, user_id, &balance, error) < 0 ||
        ledger_list(server->db, user_id, before_id, page_rows(page), &entries, error) < 0)
        return -1;
    size_t shown = MIN(entries.count, (size_t)page->limit);
    const struct quota quota = {
        .user = *user,
        .card_seconds_reserved = (double)balance.reserved_us / 1e6,
        .rates = &(struct card_rates){server->config->cpu_rate, server->config->npu_rate},
        .entries = {entries.items, shown},
        .next = shown < entries.count ? entries.items[shown - 1]->id : NULL,
    };
    return respond_record(request, MHD_HTTP_OK, quota, &quota);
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

static int read_amount(const cJSON *amount, struct grant *grant, struct message *error)
{
    const char *word = cJSON_GetStringValue(amount) ?: "";
    double hours = cJSON_IsNumber(amount) ? amount->valuedouble : 0;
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

static int read_expiry(const struct grant_request *body, struct grant *grant, struct message *error)
{
    if (!body->expires_ms.is_set)
        return 0;
    if (grant->amount_us <= 0)
        return FAIL(error, "Only a grant of more hours can expire.",
                    "只有追加的卡时才能设置有效期。");
    grant->expires_ms = body->expires_ms.value;
    if (grant->expires_ms <= g_get_real_time() / 1000)
        return FAIL(error, "The expiry has passed already.", "有效期已过。");
    return 0;
}

static int read_grant(const struct grant_request *body, struct grant *grant, struct message *error)
{
    *grant = (struct grant){.kind = GRANT_HOURS, .reason = body->reason};
    if (!*grant->reason || !g_utf8_validate(grant->reason, -1, NULL) ||
        g_utf8_strlen(grant->reason, -1) > LONGEST_REASON)
        return FAIL(error, "A grant needs a reason of 1 to %d characters, which its users see.",
                    "发放卡时需要填写事由（1 到 %d 个字符），用户可以看到。", LONGEST_REASON);
    if (!body->user == !body->group)
        return FAIL(error, "A grant is for either a user or a group.",
                    "发放对象须是一个用户或一个分组，二者选一。");
    return read_amount(body->card_hours, grant, error) < 0 ? -1 : read_expiry(body, grant, error);
}

static int find_recipients(struct request *request, const struct grant_request *body,
                           struct integer_list *ids, struct message *error)
{
    if (body->user) {
        LIST_ADD(*ids, api_find_user_id(request, body->user, error));
        return ids->items[0] < 0 ? -1 : 0;
    }
    cleanup_list(group_member) members = {0};
    int status = api_find_members(request, body->group, &members, error);
    FOR_EACH (member, members)
        LIST_ADD(*ids, member->id);
    return status;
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

int api_add_grant(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    const struct grant_request *body = request_body(request, grant_request);
    struct grant grant;
    if (read_grant(body, &grant, error) < 0)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    cleanup_list(integer) ids = {0};
    g_autoptr(db_transaction) transaction =
        find_recipients(request, body, &ids, error) < 0 ? NULL : db_begin(db, error);
    if (!transaction)
        return -1;
    cleanup_list(user_profile) users = {0};
    FOR_EACH (id, ids) {
        struct user_profile *user =
            give(db, id, &grant, error) < 0 ? NULL : users_describe(db, id, error);
        if (!user)
            return -1;
        LIST_ADD(users, user);
    }
    if (db_commit(transaction, error) < 0)
        return -1;
    FOR_EACH (id, ids)
        dispatch_note_user(request->server, id);
    return respond_list(request, user_profile, users);
}
