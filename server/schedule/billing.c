#include "server/schedule/billing.h"

#include <math.h>

#include "common/protocol/route.h"
#include "common/protocol/verdict.h"
#include "server/store/leases.h"
#include "server/store/ledger.h"

/* A run that was stopped at its limit is measured as a little more or less than that. */
static const double NEARLY_ALL = 0.95;

const struct message BILLING_SPENT = {
    "Stopped by your quota: your card-hours were spent before this job could run. An administrator can grant more.",
    "因配额不足而停止：此作业运行前卡时已用完。管理员可以追加卡时。",
};

double billing_rate(const struct config *config, const char *backend)
{
    if (!backend)
        return MAX(config->cpu_rate, config->npu_rate);
    return g_str_equal(backend, "cpu") ? config->cpu_rate : config->npu_rate;
}

double billing_device_us(const cJSON *asked)
{
    bool is_charged = route_takes_device(asked) && !json_is_true(asked, "free_of_charge");
    return is_charged ? json_number(asked, "time_limit_s", 0) * G_USEC_PER_SEC : 0;
}

int billing_reserve(struct db *db, cJSON *lease, struct message *error)
{
    if (cJSON_IsNumber(json_member(lease, "reserved_us")))
        return RESERVATION_MADE;
    struct balance balance;
    if (ledger_balance(db, json_integer(lease, "user_id", 0), &balance, error) < 0)
        return -1;
    int64_t amount_us = json_integer(lease, "claim_us", 0);
    if (!balance.unlimited && amount_us > 0) {
        /* Only the balance cuts a limit. What other jobs hold may yet come back. */
        amount_us = MIN(amount_us, balance.left_us);
        if (amount_us <= 0)
            return RESERVATION_SPENT;
        if (amount_us > balance.left_us - balance.reserved_us)
            return RESERVATION_MUST_WAIT;
    }
    if (leases_reserve(db, json_string(lease, "job_id", ""), amount_us, error) < 0)
        return -1;
    json_set(lease, "reserved_us", cJSON_CreateNumber((double)amount_us));
    return RESERVATION_MADE;
}

static bool is_cut(const cJSON *lease)
{
    return json_number(lease, "reserved_us", INFINITY) < json_number(lease, "claim_us", 0);
}

double billing_time_limit_s(const cJSON *lease)
{
    double limit_s = json_number(json_member(lease, "asked"), "time_limit_s", 0);
    if (!is_cut(lease))
        return limit_s;
    return limit_s * json_number(lease, "reserved_us", 0) / json_number(lease, "claim_us", 1);
}

static enum verdict verdict_of(const cJSON *outcome)
{
    return verdict_find(json_string(outcome, "verdict", NULL));
}

static bool ran_out_of_card_time(const cJSON *lease, const cJSON *result)
{
    double device_s = json_number(result, "device_us", 0) / G_USEC_PER_SEC;
    return is_cut(lease) && device_s >= NEARLY_ALL * billing_time_limit_s(lease);
}

int64_t billing_charge_us(const struct config *config, const cJSON *lease, const cJSON *result)
{
    if (verdict_of(result) == VERDICT_SYSTEM_ERROR)
        return 0;
    double rate = billing_rate(config, json_string(json_member(lease, "offer"), "backend", NULL));
    double price_us = json_number(result, "device_us", 0) * rate;
    return llround(CLAMP(price_us, 0, json_number(lease, "reserved_us", 0)));
}

static void drop_findings_of(cJSON *findings, const char *case_name)
{
    for (int i = cJSON_GetArraySize(findings) - 1; i >= 0; i--)
        if (g_strcmp0(json_string(cJSON_GetArrayItem(findings, i), "case", NULL), case_name) == 0)
            cJSON_DeleteItemFromArray(findings, i);
}

/* A stop by quota uses no attempt, so it may not show how the hidden cases went. */
static void drop_hidden_cases(cJSON *result)
{
    cJSON *cases = json_member(result, "cases");
    for (int i = cJSON_GetArraySize(cases) - 1; i >= 0; i--) {
        const cJSON *test_case = cJSON_GetArrayItem(cases, i);
        if (!json_is_true(test_case, "hidden"))
            continue;
        drop_findings_of(json_member(result, "findings"), json_string(test_case, "name", ""));
        cJSON_DeleteItemFromArray(cases, i);
        json_set(result, "score", cJSON_CreateNumber(0));
    }
}

void billing_explain_cut(const cJSON *lease, cJSON *result)
{
    if (!ran_out_of_card_time(lease, result))
        return;
    struct message text;
    MESSAGE_SET(
        &text,
        "Stopped by your quota: your card-hours ran out after %.3g s. An administrator can grant more.",
        "因配额不足而停止：运行 %.3g 秒后卡时用完。管理员可以追加卡时。",
        billing_time_limit_s(lease));
    cJSON *test_case;
    cJSON_ArrayForEach (test_case, json_member(result, "cases"))
        if (verdict_of(test_case) == VERDICT_TIME_LIMIT)
            message_add_to_json(test_case, "message", &text);
    if (verdict_of(result) == VERDICT_TIME_LIMIT) {
        message_add_to_json(result, "message", &text);
        json_set_text(result, "stopped_by", "quota");
        drop_hidden_cases(result);
    }
}
