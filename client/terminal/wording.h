/* Times and amounts, as people read them. */
#ifndef CLIENT_TERMINAL_WORDING_H
#define CLIENT_TERMINAL_WORDING_H

#include "common/record/record.h"

/* Returns a time as the local clock shows it, for g_free. */
char *wording_of_instant(int64_t time_ms);
/* Returns card time in hours, or in seconds if it is little, for g_free. Unset is unlimited. */
char *wording_of_card_time(struct maybe_number seconds);
/* Rounds a half upwards, as the pages do. printf would round it to even. */
double wording_hundredths(double value);

#endif
