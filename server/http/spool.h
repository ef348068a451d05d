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

struct spool_content {
    const char *key; /* Equal keys promise equal bytes. */
    int (*write)(void *context, int fd, struct message *error);
    void *context;
};

struct spools *spools_new(void);
void spools_free(struct spools *spools);

/* Returns the descriptor of an empty file, which is gone once that is closed. */
int spool_open_empty(const struct request *request, struct message *error);
int spool_write(int fd, const void *bytes, size_t length, struct message *error);

/* Returns a descriptor of the content, which is written unless an open request has it already. */
int spool_provide(struct request *request, const struct spool_content *content,
                  struct message *error);
/* For the end of every request. */
void spool_release(struct request *request);

#endif
