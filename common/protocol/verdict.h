/* How a job, or one of its cases, ended. */
#ifndef COMMON_PROTOCOL_VERDICT_H
#define COMMON_PROTOCOL_VERDICT_H

enum verdict {
    VERDICT_NONE,
    VERDICT_ACCEPTED,
    VERDICT_COMPLETED,
    VERDICT_WRONG_ANSWER,
    VERDICT_COMPILE_ERROR,
    VERDICT_RUNTIME_ERROR,
    VERDICT_TIME_LIMIT,
    VERDICT_MEMORY_LIMIT,
    VERDICT_OUTPUT_LIMIT,
    VERDICT_INVALID_SUBMISSION,
    VERDICT_UNSUPPORTED,
    VERDICT_CANCELLED,
    VERDICT_SYSTEM_ERROR,
    VERDICT_COUNT,
};

/* The name in JSON, such as "wrong_answer". VERDICT_NONE has none and gives NULL. */
const char *verdict_name(enum verdict verdict);
/* Gives VERDICT_NONE for NULL or an unknown name. */
enum verdict verdict_find(const char *name);

#endif
