/* What npud and npu-worker tell their operator: one JSON object a line, on standard error. */
#ifndef COMMON_LOG_H
#define COMMON_LOG_H

#include <glib.h>

/* The program's name is g_get_prgname. NPUPOOL_LOG_LEVEL=warning leaves out `log_event`. */

/* Logs something that went wrong. `job_id` may be NULL. */
void log_warning(const char *job_id, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Logs a normal step. Keys and texts follow in turn, and a key whose text is NULL is left out. */
#define log_event(event, ...) log_event_fields(event, (const char *const[]){__VA_ARGS__, NULL})
void log_event_fields(const char *event, const char *const *fields);

#endif
