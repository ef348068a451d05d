/* The runtime's common error codes, in words. */
#ifndef WORKER_BACKEND_NPU_ERROR_CODES_H
#define WORKER_BACKEND_NPU_ERROR_CODES_H

#include "common/message.h"

/* Words the first known code that the text reports as an error. Returns false if there is none. */
bool error_codes_explain(const char *text, struct message *explanation);

#endif
