/* What a job comes to: its verdict, and the report behind it. */
#ifndef COMMON_PROTOCOL_RESULT_H
#define COMMON_PROTOCOL_RESULT_H

#include "common/protocol/case_result.h"

#define DECLARATIONS "common/protocol/result.def"
#include "common/record/declare.h"

/* Returns a result that has nothing but a verdict and its reason. */
struct job_result *result_of_verdict(enum verdict verdict, const struct message *reason);
/* A command that completed has succeeded only if its exit status is 0. */
bool result_is_success(enum verdict verdict, struct maybe_integer exit_code);
void notes_add(struct note_list *notes, const struct message *text);

#endif
