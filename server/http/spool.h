/*
 * Nameless files, in which large bodies wait for slow clients so that memory does not.
 *
 * Answers that are the same share one file, and each user's files have a bound. Any thread may call
 * these.
 */
#ifndef SERVER_HTTP_SPOOL_H
#define SERVER_HTTP_SPOOL_H

#include "server/http/request.h"

enum {
    /* A body up to this size may stay in memory. */
    SPOOL_THRESHOLD_BYTES = 64 << 10,
};

struct spools *spools_new(void);
void spools_free(struct spools *spools);

/* Returns the descriptor of an empty file, which is gone once that is closed. */
int spool_open_empty(const struct request *request, struct message *error);
int spool_write(int fd, const void *bytes, size_t length, struct message *error);

/*
 * Returns the descriptor of a file with these bytes, which the request holds in place of any
 * earlier one. It refuses a user who has too much under way.
 */
int spool_provide(struct request *request, const void *bytes, size_t length, struct message *error);
/* Closes the descriptor, unless another request holds it too. */
void spool_release(struct request *request);

#endif
