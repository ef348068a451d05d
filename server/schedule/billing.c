#include "server/schedule/billing.h"

#include <math.h>

#include "common/protocol/hidden_cases.h"
#include "server/store/ledger.h"

/* A run that was stopped at its limit is measured as a little more or less than that. */
static const double NEARLY_ALL = 0.95;

const struct message BILLING_SPENT = {
    "Stopped by your quota: your card-hours were spent before this job could run. An administrator can grant more.",
    "因配额不足而停止：此作业运行前卡时已用完。管理员可以追加卡时。",
};

double billing_rate(const struct config *config, enum backend_kind backend)
{
    if (!backend)
        return MAX(config->cpu_rate, config->npu_rate);
    return backend == BACKEND_CPU ? config->cpu_rate : config->npu_rate;
}

double billing_device_us(const struct job_request *asked)
{
    bool is_charged = job_kind_is(asked->options.kind, KIND_TAKES_DEVICE) && !asked->free_of_charge;
    return is_charged ? asked->options.time_limit_s * G_USEC_PER_SEC : 0;
}

int billing_reserve(struct db *db, struct lease *lease, struct message *error)
{
    if (lease->reserved_us.is_set)
        return RESERVATION_MADE;
    struct balance balance;
    if (ledger_balance(db, lease->user_id, &balance, error) < 0)
        return -1;
    int64_t amount_us = lease->claim_us;
    if (!balance.unlimited && amount_us > 0) {
        /* Only the balance cuts a limit. What other jobs hold may yet come back. */
        amount_us = MIN(amount_us, balance.left_us);
        if (amount_us <= 0)
            return RESERVATION_SPENT;
        if (amount_us > balance.left_us - balance.reserved_us)
            return RESERVATION_MUST_WAIT;
    }
    if (leases_reserve(db, lease->job_id, amount_us, error) < 0)
        return -1;
    lease->reserved_us = some_integer(amount_us);
    return RESERVATION_MADE;
}

static bool is_cut(const struct lease *lease)
{
    return lease->reserved_us.is_set && lease->reserved_us.value < lease->claim_us;
}

double billing_time_limit_s(const struct lease *lease)
{
    double limit_s = lease->asked->options.time_limit_s;
    return is_cut(lease) ? limit_s * (double)lease->reserved_us.value / (double)lease->claim_us
                         : limit_s;
}

static bool ran_out_of_card_time(const struct lease *lease, const struct job_result *result)
{
    return is_cut(lease) &&
           result->device_us / G_USEC_PER_SEC >= NEARLY_ALL * billing_time_limit_s(lease);
}

int64_t billing_charge_us(const struct config *config, const struct lease *lease,
                          const struct job_result *result)
{
    if (result->verdict == VERDICT_SYSTEM_ERROR)
        return 0;
    double price_us = result->device_us * billing_rate(config, lease->offer->backend);
    return llround(CLAMP(price_us, 0, (double)lease->reserved_us.value));
}

void billing_explain_cut(const struct lease *lease, struct job_result *result)
{
    if (!ran_out_of_card_time(lease, result))
        return;
    struct message text;
    MESSAGE_SET(
        &text,
        "Stopped by your quota: your card-hours ran out after %.3g s. An administrator can grant more.",
        "因配额不足而停止：运行 %.3g 秒后卡时用完。管理员可以追加卡时。",
        billing_time_limit_s(lease));
    FOR_EACH (test_case, result->report.cases)
        if (test_case->verdict == VERDICT_TIME_LIMIT)
            phrase_set_message(&test_case->message, &text);
    if (result->verdict != VERDICT_TIME_LIMIT)
        return;
    phrase_set_message(&result->message, &text);
    result->stopped_by = STOPPED_BY_QUOTA;
    /* A stop by quota uses no attempt, so it may not show how the hidden cases went. */
    if (hidden_cases_remove(&result->report))
        result->score = 0;
}
