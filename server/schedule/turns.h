/*
 * Decides which queued job goes next. It is an index in memory, and knows no database or clock.
 *
 * The highest priority class goes first. Within it the user with the least recent use goes first,
 * with one exception that bounds every wait: a user who has had one job for each slot during the
 * longest wait of another stands back. A user's own jobs go oldest first.
 *
 * Jobs of one user, class and target share a line, and only the heads of lines are looked at. Lines
 * are kept in both orders, so that a pick looks at the first few of each.
 */
#ifndef SERVER_SCHEDULE_TURNS_H
#define SERVER_SCHEDULE_TURNS_H

#include "server/schedule/offer.h"

struct turns;

struct turn_standing {
    int running;
    double spare_us; /* Card time that the running jobs cannot need. INFINITY holds nothing up. */
    double use;      /* Only its order counts. */
};

struct turn {
    const char *id;
    int64_t number; /* Older jobs have lower numbers. */
    int64_t user_id;
    int priority;
    struct target target;
    double device_us; /* The longest that it may hold a device. */
};

/* The slot that asks. */
struct vacancy {
    const struct offer *offer;
    double rate;
    int64_t slot_count; /* It, and the busy slots of the same ability. */
};

enum hindrance {
    HINDRANCE_NONE,
    HINDRANCE_RUNNING_LIMIT,
    HINDRANCE_CARD_HOURS,
};

struct turns *turns_new(int running_limit);
void turns_free(struct turns *turns);

/* Must be told of each start and end of a job, as it takes them from the change in `running`. */
void turns_set_standing(struct turns *turns, int64_t user_id, struct turn_standing standing);
void turns_add(struct turns *turns, const struct turn *turn);
void turns_remove(struct turns *turns, const char *id);

/* These return NULL if there is no such job. What they return lasts until it is removed. */
const struct turn *turns_find(const struct turns *turns, const char *id);
const struct turn *turns_pick(const struct turns *turns, struct vacancy vacancy);
/* Tells whether turns_pick would give a job, and is quicker. */
bool turns_have_work(const struct turns *turns, struct vacancy vacancy);
/* Counts the jobs that could start at once, if there were such a slot for each. */
int64_t turns_count_startable(const struct turns *turns, struct vacancy vacancy);

/* Counts from 1. It is an estimate, as if users took turns about and nobody else came. */
int64_t turns_place(const struct turns *turns, const struct turn *turn);
enum hindrance turns_hindrance(const struct turns *turns, const struct turn *turn, double rate);

#endif
