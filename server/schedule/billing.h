/* What a job costs: the price of its time limit, its reservation, and its charge. */
#ifndef SERVER_SCHEDULE_BILLING_H
#define SERVER_SCHEDULE_BILLING_H

#include "server/base/server.h"
#include "server/store/leases.h"

enum reservation {
    RESERVATION_MADE,
    RESERVATION_MUST_WAIT, /* The user's other jobs hold what it needs. */
    RESERVATION_SPENT,
};

/* Card seconds for each second on the backend's device. None gives the higher rate. */
double billing_rate(const struct config *config, enum backend_kind backend);
/* The longest that a job may hold a device at a price. */
double billing_device_us(const struct job_request *asked);

/* Returns an enum reservation, and updates the lease. Asking twice reserves once. */
int billing_reserve(struct db *db, struct lease *lease, struct message *error);
/* The job's time limit, cut to what it has reserved. */
double billing_time_limit_s(const struct lease *lease);
int64_t billing_charge_us(const struct config *config, const struct lease *lease,
                          const struct job_result *result);

/* Rewords a result whose time ran out because the limit was cut. */
void billing_explain_cut(const struct lease *lease, struct job_result *result);
/* For a job that found nothing left to reserve. */
extern const struct message BILLING_SPENT;

#endif
