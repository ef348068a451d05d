/*
 * A sandbox that runs one problem's reference for job after job, with Python and NumPy loaded. It
 * holds nothing of any learner's, and no other problem's reference or seeds.
 */
#ifndef WORKER_GRADED_CASE_MAKER_H
#define WORKER_GRADED_CASE_MAKER_H

#include "worker/job/job.h"

struct case_maker;

struct case_maker *case_maker_start(struct sandbox_host *host, const struct problem *problem,
                                    struct message *error);
void case_maker_stop(struct case_maker *maker);
bool case_maker_serves(const struct case_maker *maker, const struct problem *problem);
/*
 * Fills the job's cases/ and expected/. `request` is what make_cases.py reads. After a failure the
 * maker can only be stopped.
 */
int case_maker_make(struct case_maker *maker, struct job *job, const char *request,
                    struct message *error);
/* Whether its sandbox is gone, as it is some minutes after its start at the latest. */
bool case_maker_has_ended(const struct case_maker *maker);

#endif
