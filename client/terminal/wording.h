/* The words for a job's verdicts, states, stages and severities, in the user's language. */
#ifndef CLIENT_TERMINAL_WORDING_H
#define CLIENT_TERMINAL_WORDING_H

#include "common/record/record.h"

/* In English, and for a name that is new to us, this is the name that JSON has. */
const char *wording_of(const char *name);
/* The verdict of a job or a case, or else its state. */
const char *wording_of_outcome(const cJSON *job);
/* Returns an RFC 3339 time as the local clock shows it, for g_free. */
char *wording_of_time(const char *timestamp);
/* Returns a time as the local clock shows it, for g_free. */
char *wording_of_instant(int64_t time_ms);
/* Returns card time in hours, or in seconds if it is little, for g_free. Unset is unlimited. */
char *wording_of_card_time(struct maybe_number seconds);
/* Rounds a half upwards, as the pages do. printf would round it to even. */
double wording_hundredths(double value);

#endif
