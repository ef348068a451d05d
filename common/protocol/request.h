/* What a job is asked to do. A new kind or option is one row of request.def, and its use. */
#ifndef COMMON_PROTOCOL_REQUEST_H
#define COMMON_PROTOCOL_REQUEST_H

enum job_kind_trait {
    KIND_IS_OFFERED = 1 << 0, /* Users ask for it by name. The pool makes the others. */
    KIND_IS_GRADED = 1 << 1,
    KIND_TAKES_DEVICE = 1 << 2,
};

enum job_option_trait {
    OPTION_IS_FOR_GRADING = 1 << 0,
    OPTION_IS_FOR_COMMANDS = 1 << 1, /* For the kinds that run the project's own commands. */
    OPTION_NEEDS_POOL = 1 << 2,
};

#define DECLARATIONS "common/protocol/request.def"
#include "common/record/declare.h"

static inline bool job_kind_is(enum job_kind kind, enum job_kind_trait trait)
{
    return job_kind_term(kind)->traits & trait;
}

#endif
