/* The case makers that wait for their problem's next job. Safe to use from any thread. */
#ifndef WORKER_GRADED_IDLE_MAKERS_H
#define WORKER_GRADED_IDLE_MAKERS_H

#include "worker/graded/case_maker.h"

struct idle_makers;

struct idle_makers *idle_makers_new(void);
void idle_makers_free(struct idle_makers *idle);
/* Returns a maker, which is then the caller's alone, or NULL. */
struct case_maker *idle_makers_take(struct idle_makers *idle, const struct problem *problem);
/* Makes room by stopping the one that has waited longest. */
void idle_makers_add(struct idle_makers *idle, struct case_maker *maker);

#endif
