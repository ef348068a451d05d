/*
 * Limits guesses at passwords.
 *
 * Every attempt counts against its account at its place. An attempt from a place where the account
 * has not signed in before also counts against the account as a whole, and against its address. So
 * strangers cannot spend what a learner needs at a familiar place. An attempt counts from its
 * start, since many may run at once, and success takes back the failures that led up to it, so that
 * a classroom's typing errors do not add up.
 */
#ifndef SERVER_ACCESS_THROTTLE_H
#define SERVER_ACCESS_THROTTLE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    THROTTLE_PLACE_ATTEMPTS = 10,
    THROTTLE_ACCOUNT_ATTEMPTS = 50,
    THROTTLE_ADDRESS_ATTEMPTS = 1000,
};

struct attempt {
    char *account;
    char *place; /* An address, unless it is familiar. */
    bool is_familiar;
};

struct throttle *throttle_new(void);
void throttle_free(struct throttle *throttle);

/* Counts the attempt and returns 0, or returns the seconds until it would be allowed. */
int64_t throttle_admit(struct throttle *throttle, const struct attempt *attempt, int64_t now_s);
void throttle_forgive(struct throttle *throttle, const struct attempt *attempt, int64_t now_s);

#endif
