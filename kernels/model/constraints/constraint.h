/*
 * What the API reference demands of a call's arguments, as rows of data.
 * docs/reference/constraints.md is made from them.
 *
 * RANGE(id, calls, error chips, warning chips, parameter, lowest, highest, step)
 * RULE(id, calls, error chips, warning chips, English, Chinese)
 *
 * A breach is a `misuse` finding. An error stops the launch, and a chip in neither set has no such
 * constraint. A rule's first sentence states it. The rest gives the usual fix, and may hold the
 * numbers {0} to {2} that its check passes.
 */
#ifndef MODEL_CONSTRAINTS_CONSTRAINT_H
#define MODEL_CONSTRAINTS_CONSTRAINT_H

#include "kernels/model/machine/core.h"

enum constraint {
#define RANGE(id, ...) CONSTRAINT_##id,
#define RULE(id, ...) CONSTRAINT_##id,
#include "kernels/model/constraints/all.def"
#undef RANGE
#undef RULE
    CONSTRAINT_COUNT,
};

/* A call as the user wrote it. */
struct call {
    struct core *core;
    struct npu_site site;
    const char *name;
};

struct constraint_numbers {
    int64_t values[3];
};

__attribute__((cold)) void constraint_report(const struct call *call, enum constraint constraint,
                                             struct constraint_numbers numbers);

/* The numbers are worked out only if the condition fails. */
#define REQUIRE(call, id, condition, ...)                                                          \
    (G_LIKELY(condition)                                                                           \
         ? (void)0                                                                                 \
         : constraint_report(call, CONSTRAINT_##id, (struct constraint_numbers){{__VA_ARGS__}}))

#define REQUIRE_RANGE(call, id, value) constraint_check_##id(call, value)

#define RANGE(id, calls, errors, warnings, parameter, lowest, highest, step)                       \
    static inline void constraint_check_##id(const struct call *call, int64_t value)               \
    {                                                                                              \
        REQUIRE(call, id, value >= (lowest) && value <= (highest) && value % (step) == 0, value);  \
    }
#define RULE(...)
#include "kernels/model/constraints/all.def"
#undef RANGE
#undef RULE

#endif
