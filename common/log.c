#include "common/log.h"

#include <stdio.h>

#include "common/json.h"

static void write_line(const char *level, const char *event, const char *const *fields)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format(now, "%FT%T.%fZ");
    g_autoptr(cJSON) line = cJSON_CreateObject();
    json_set_text(line, "time", time);
    json_set_text(line, "level", level);
    json_set_text(line, "program", g_get_prgname());
    json_set_text(line, "event", event);
    for (; fields[0]; fields += 2)
        if (fields[1])
            json_set_text(line, fields[0], fields[1]);
    g_autofree char *text = json_print(line);
    fprintf(stderr, "%s\n", text);
}

void log_warning(const char *job_id, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    write_line("warning", "fault", (const char *const[]){"job", job_id, "message", message, NULL});
}

void log_event_fields(const char *event, const char *const *fields)
{
    if (g_strcmp0(g_getenv("NPUPOOL_LOG_LEVEL"), "warning") != 0)
        write_line("info", event, fields);
}
