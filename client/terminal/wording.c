#include "client/terminal/wording.h"

#include <math.h>

enum {
    SECONDS_PER_HOUR = 3600,
    SHORTEST_IN_HOURS_S = 360,
};

char *wording_of_instant(int64_t time_ms)
{
    g_autoptr(GDateTime) local = g_date_time_new_from_unix_local(time_ms / 1000);
    return local ? g_date_time_format(local, "%F %T") : g_strdup("-");
}

char *wording_of_card_time(struct maybe_number seconds)
{
    if (!seconds.is_set)
        return g_strdup(LOCALIZED("unlimited", "不限"));
    if (fabs(seconds.value) < SHORTEST_IN_HOURS_S)
        return g_strdup_printf(LOCALIZED("%.6g s", "%.6g 秒"), seconds.value);
    return g_strdup_printf(LOCALIZED("%.3f h", "%.3f 小时"), seconds.value / SECONDS_PER_HOUR);
}

double wording_hundredths(double value)
{
    return floor(value * 100 + 0.5) / 100;
}
