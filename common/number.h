/* Numbers that users type, in settings and in queries. */
#ifndef COMMON_NUMBER_H
#define COMMON_NUMBER_H

#include "common/message.h"

struct number_range {
    double least, most;
    bool whole;
};

/* The error names the value, and says what is allowed. */
int number_parse(const char *name, const char *text, struct number_range range, double *value,
                 struct message *error);

#endif
