/*
 * The model goes first: a job bound for a card is graded on the CPU model, where each case is one
 * plain launch, so that a definite fault costs no card time and hangs no card. The model is not the
 * card, so all else that it may conclude is dropped.
 */
#ifndef WORKER_GRADED_PRECHECK_H
#define WORKER_GRADED_PRECHECK_H

#include "worker/job/job.h"

/* Returns what to ask of the model for a routed job. It borrows from the job. */
struct job_request precheck_request(const struct job *job);
/* Takes the model's result and log, and gives the job a verdict if they show a definite fault. */
enum verdict precheck_judge(struct job *job, const struct job_result *result, const GString *log,
                            struct message *message);

#endif
