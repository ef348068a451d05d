#include "common/protocol/verdict.h"

#include <glib.h>

static const char *const NAMES[VERDICT_COUNT] = {
    [VERDICT_ACCEPTED] = "accepted",           [VERDICT_WRONG_ANSWER] = "wrong_answer",
    [VERDICT_COMPILE_ERROR] = "compile_error", [VERDICT_RUNTIME_ERROR] = "runtime_error",
    [VERDICT_TIME_LIMIT] = "time_limit",       [VERDICT_MEMORY_LIMIT] = "memory_limit",
    [VERDICT_OUTPUT_LIMIT] = "output_limit",   [VERDICT_INVALID_SUBMISSION] = "invalid_submission",
    [VERDICT_UNSUPPORTED] = "unsupported",     [VERDICT_CANCELLED] = "cancelled",
    [VERDICT_COMPLETED] = "completed",         [VERDICT_SYSTEM_ERROR] = "system_error",
};

const char *verdict_name(enum verdict verdict)
{
    return NAMES[verdict];
}

enum verdict verdict_find(const char *name)
{
    for (enum verdict verdict = VERDICT_NONE; verdict < VERDICT_COUNT; verdict++) {
        if (g_strcmp0(NAMES[verdict], name) == 0)
            return verdict;
    }
    return VERDICT_NONE;
}
