/* Says what it means for a job when a sandbox that runs the learner's code ends badly. */
#ifndef WORKER_BACKEND_ENDING_H
#define WORKER_BACKEND_ENDING_H

#include "common/message.h"
#include "common/protocol/verdict.h"
#include "sandbox/sandbox.h"

/* What ran, as the subject of a sentence. */
struct ending_subject {
    const char *en;
    const char *zh;
};

bool ending_is_success(const struct sandbox_usage *usage);
bool ending_is_limit(const struct sandbox_usage *usage);

void ending_explain_signal(int signal, struct ending_subject subject, struct message *message);
/* For a program that left its work undone: names the limit, the signal or the exit status. */
enum verdict ending_explain(const struct sandbox_usage *usage, const struct sandbox_limits *limits,
                            struct ending_subject subject, struct message *message);

#endif
