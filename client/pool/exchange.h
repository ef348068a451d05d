/* For commands that are one request: a record goes in, and a record or a table comes out. */
#ifndef CLIENT_POOL_EXCHANGE_H
#define CLIENT_POOL_EXCHANGE_H

#include "client/command_line/invocation.h"
#include "client/pool/api.h"
#include "client/terminal/columns.h"

/*
 * Each of these takes the name of the answer's record. A request takes effect once, and owns its
 * `body`, which may be NULL. With --json, they print the answer as it came. `invocation` is NULL
 * for a request whose answer is not the command's.
 */
#define exchange_ask(invocation, name, method, path, body, error)                                  \
    ((struct name *)exchange_ask_any(invocation, name##_type(), method, path, body, error))
void *exchange_ask_any(const struct invocation *invocation, const struct record_type *type,
                       const char *method, const char *path, cJSON *body, struct message *error);
/* Without --json, `print` words the answer. Returns the exit status. */
#define exchange_tell(invocation, name, method, path, body, print, error)                          \
    ({                                                                                             \
        cleanup_record(name) told_ = exchange_ask(invocation, name, method, path, body, error);    \
        if (told_ && !(invocation)->wants_json)                                                    \
            print(told_);                                                                          \
        told_ ? STATUS_SUCCESS : -1;                                                               \
    })
/* Fetches every page of a list. */
#define exchange_gather(invocation, name, path, list, error)                                       \
    exchange_gather_any(invocation, name##_type(), path,                                           \
                        (struct record_list *)(struct name##_list *){list}, error)
int exchange_gather_any(const struct invocation *invocation, const struct record_type *type,
                        const char *path, struct record_list *list, struct message *error);
/* Fetches every page of a list, and prints it. Returns the exit status. */
#define exchange_tabulate(invocation, name, path, columns, error)                                  \
    ({                                                                                             \
        cleanup_list(name) rows_ = {0};                                                            \
        int status_ = exchange_gather(invocation, name, path, &rows_, error);                      \
        if (status_ == 0 && !(invocation)->wants_json)                                             \
            columns_print(name, rows_, columns);                                                   \
        status_;                                                                                   \
    })
/* Sends a request whose answer is empty, and prints `done`. Returns the exit status. */
int exchange_act(const struct invocation *invocation, const char *method, const char *path,
                 cJSON *body, const char *done, struct message *error);

/* Sends DELETE, and says that the item is revoked. Returns the exit status. */
int exchange_revoke(const struct invocation *invocation, const char *collection,
                    struct message *error);

#endif
