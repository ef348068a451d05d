/*
 * A few threads for work that would hold up the event loop.
 *
 * Each task has an owner. Owners take turns, and each has one task running at most, so that one
 * with many tasks delays no other.
 */
#ifndef SERVER_HTTP_LANE_H
#define SERVER_HTTP_LANE_H

#include <stdint.h>
#include <uv.h>

struct lane_task {
    int64_t owner;
    void (*work)(void *context);
    void (*done)(void *context); /* On the loop. */
    void *context;
};

struct lane *lane_new(uv_loop_t *loop, unsigned thread_count);
void lane_add(struct lane *lane, struct lane_task task);
/* Of the tasks that are running or waiting. */
unsigned lane_count_tasks(const struct lane *lane);
/* Turns the loop until every task is done. Those that have not begun do no work. */
void lane_drain(struct lane *lane);
void lane_free(struct lane *lane);

#endif
