/* Lets a request sleep, at no cost, until something happens. Its handler is then called again. */
#ifndef SERVER_HTTP_WAIT_H
#define SERVER_HTTP_WAIT_H

#include "server/http/request.h"

enum {
    WAIT_LIMIT_S = 300,
};

/* It is called whenever a connection has work for libmicrohttpd again. */
typedef void resume_handler(void *context, struct MHD_Connection *connection);

struct waits *waits_new(uv_loop_t *loop, resume_handler *on_resume, void *context);
void waits_free(struct waits *waits);
/* Resumes every request, since libmicrohttpd cannot stop while one is suspended. */
void waits_drain(struct server *server);

/*
 * Sleeps until the topic is woken, and returns true. Returns false instead once `seconds` have
 * passed since the request first waited. A very long wait is cut short.
 */
bool wait_for_topic(struct request *request, const char *topic, double seconds);
/* Makes the next wait count as the first. */
void wait_restart_clock(struct request *request);
/* Sleeps while another thread waits for the disk. It is 0, for a handler's `return`. */
int wait_for_work(struct request *request, void (*work)(struct request *request));
/* The same for work that takes much CPU time or memory. It waits its turn, two at a time. */
void wait_for_costly_work(struct request *request, void (*work)(struct request *request));
bool wait_costly_work_is_full(const struct request *request);
/* The same for work that grows with users' data. Users take turns. */
void wait_for_long_work(struct request *request, void (*work)(struct request *request));
/*
 * Starts the work that a request sleeps for, if any. The daemon calls it once the handler has
 * returned and its changes are committed. A response's reader calls it itself.
 */
void wait_start_work(struct request *request);

bool wait_is_sleeping(const struct request *request);
/* Tells whether this call of the handler follows a wait. */
bool wait_has_slept(const struct request *request);
/* Tells whether the client hung up, which libmicrohttpd does not notice during a wait. */
bool wait_client_is_gone(const struct request *request);
void wait_free(struct wait *wait);

#endif
