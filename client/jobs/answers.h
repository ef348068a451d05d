/* The answers of the commands about jobs. */
#ifndef CLIENT_JOBS_ANSWERS_H
#define CLIENT_JOBS_ANSWERS_H

#include "common/protocol/authoring.h"

#define DECLARATIONS "client/jobs/answers.def"
#include "common/record/declare.h"

#endif
