/* Tells a person how two documents of one problem differ. */
#ifndef SERVER_PROBLEMS_DIFFERENCES_H
#define SERVER_PROBLEMS_DIFFERENCES_H

#include "common/json.h"
#include "common/protocol/problem.h"

/* Returns an array of {part, message, message_zh}. A part is a member of the documents. */
cJSON *differences_list(const struct problem *before, const struct problem *after);

#endif
