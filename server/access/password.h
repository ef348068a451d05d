/* Checks and hashes passwords with Argon2id, on other threads and under the throttle. */
#ifndef SERVER_ACCESS_PASSWORD_H
#define SERVER_ACCESS_PASSWORD_H

#include "server/http/request.h"

struct password_order {
    const char *account;
    int64_t user_id;         /* 0 if the account does not exist. */
    const char *stored_hash; /* NULL matches no guess, and takes as long to say so. */
    const char *guess;       /* NULL checks nothing. */
    const char *chosen;      /* A new password, or NULL. */
};

/*
 * Returns 1 once the guess is found right, and gives the chosen password's hash, which lasts as
 * long as the request. After 0 the handler returns, to be called again. A wrong guess is refused.
 */
int password_process(struct request *request, const struct password_order *order,
                     const char **chosen_hash, struct message *error);

#endif
