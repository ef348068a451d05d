/* What a job costs: the price of its time limit, its reservation, and its charge. */
#ifndef SERVER_SCHEDULE_BILLING_H
#define SERVER_SCHEDULE_BILLING_H

#include "server/base/server.h"

enum reservation {
    RESERVATION_MADE,
    RESERVATION_MUST_WAIT, /* The user's other jobs hold what it needs. */
    RESERVATION_SPENT,
};

/* Card seconds for each second on the backend's device. NULL gives the higher rate. */
double billing_rate(const struct config *config, const char *backend);
/* The longest that a job may hold a device at a price. */
double billing_device_us(const cJSON *asked);

/* Returns an enum reservation, and updates the lease. Asking twice reserves once. */
int billing_reserve(struct db *db, cJSON *lease, struct message *error);
/* The job's time limit, cut to what it has reserved. */
double billing_time_limit_s(const cJSON *lease);
int64_t billing_charge_us(const struct config *config, const cJSON *lease, const cJSON *result);

/* Rewords a result whose time ran out because the limit was cut. */
void billing_explain_cut(const cJSON *lease, cJSON *result);
/* For a job that found nothing left to reserve. */
extern const struct message BILLING_SPENT;

#endif
