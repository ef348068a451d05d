#include "common/number.h"

#include <math.h>

int number_parse(const char *name, const char *text, struct number_range range, double *value,
                 struct message *error)
{
    char *end;
    double number = g_ascii_strtod(text, &end);
    if (end != text && !*end && number >= range.least && number <= range.most &&
        (!range.whole || number == trunc(number))) {
        *value = number;
        return 0;
    }
    if (range.most == G_MAXDOUBLE)
        return FAIL(error, "%s must be a number of at least %.10g, not \"%s\".",
                    "%s 必须是不小于 %.10g 的数，而不是“%s”。", name, range.least, text);
    if (range.whole)
        return FAIL(error, "%s must be a whole number from %.0f to %.0f, not \"%s\".",
                    "%s 必须是 %.0f 到 %.0f 之间的整数，而不是“%s”。", name, range.least,
                    range.most, text);
    return FAIL(error, "%s must be a number from %.10g to %.10g, not \"%s\".",
                "%s 必须是 %.10g 到 %.10g 之间的数，而不是“%s”。", name, range.least, range.most,
                text);
}
