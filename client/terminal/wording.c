#include "client/terminal/wording.h"

#include <math.h>

#include "common/protocol/glossary.h"

enum {
    SECONDS_PER_HOUR = 3600,
    SHORTEST_IN_HOURS_S = 360,
};

const char *wording_of(const char *name)
{
    return LOCALIZED(name, glossary_chinese(name));
}

const char *wording_of_outcome(const cJSON *job)
{
    return wording_of(json_string(job, "verdict", json_string(job, "state", "-")));
}

char *wording_of_time(const char *timestamp)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(timestamp, NULL);
    g_autoptr(GDateTime) local = time ? g_date_time_to_local(time) : NULL;
    return local ? g_date_time_format(local, "%F %T") : g_strdup(timestamp);
}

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
