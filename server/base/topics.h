/*
 * Lets one part of the server wake those who sleep in another. A topic is any name that both agree
 * on, such as a job's id. server/http/wait.h puts requests to sleep.
 */
#ifndef SERVER_BASE_TOPICS_H
#define SERVER_BASE_TOPICS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

struct sleeper {
    int64_t user_id;
    /* It is called once the sleeper has left its topic. */
    void (*wake)(struct sleeper *sleeper);
    char *topic;
    GList link;
};

struct topics *topics_new(void);
void topics_free(struct topics *topics);
void topics_add(struct topics *topics, const char *topic, struct sleeper *sleeper);

void topics_wake(struct topics *topics, const char *topic);
/* Wakes the one that has slept longest. Returns false if there is none. */
bool topics_wake_one(struct topics *topics, const char *topic);
void topics_wake_sleeper(struct topics *topics, struct sleeper *sleeper);
/* For a user whose access has changed. */
void topics_wake_user(struct topics *topics, int64_t user_id);
void topics_wake_all(struct topics *topics);

#endif
