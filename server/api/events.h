/* Responses that are streams of server-sent events. */
#ifndef SERVER_API_EVENTS_H
#define SERVER_API_EVENTS_H

#include "server/http/request.h"

struct event_source {
    /*
     * Appends the events that are due, and returns 1 if they are the last. If it appends none, it
     * is called again when the topic is woken.
     */
    int (*produce)(struct request *request, void *state, GString *events, struct message *error);
    const char *topic; /* It lasts as long as the request. */
    void *state;
    GDestroyNotify free_state;
};

int events_respond(struct request *request, struct event_source source);
/* A negative id is left out. */
void events_append(GString *events, const char *name, int64_t id, const cJSON *data);

#endif
