/* Stands between the worker and sandbox_run, and files a report that a sandbox prints. */
#include <glib.h>
#include <string.h>

#include "sandbox/sandbox.h"
#include "tests/sanitizers/reports.h"

enum {
    KEPT_BYTES = 1 << 16,
};

__typeof__(sandbox_run) real_run __asm__("__real_sandbox_run");
__typeof__(sandbox_run) watched_run __asm__("__wrap_sandbox_run");

struct watch {
    const struct sandbox_command *command;
    GString *end_of_output;
};

static void keep_output(void *context, const char *bytes, size_t length)
{
    const struct watch *watch = context;
    GString *kept = g_string_append_len(watch->end_of_output, bytes, (gssize)length);
    if (kept->len > KEPT_BYTES)
        g_string_erase(kept, 0, (gssize)kept->len - KEPT_BYTES);
    if (watch->command->on_output)
        watch->command->on_output(watch->command->context, bytes, length);
}

int watched_run(struct sandbox_host *host, const struct sandbox_command *command,
                struct sandbox_usage *usage, struct message *error)
{
    g_autoptr(GString) output = g_string_new(NULL);
    struct sandbox_command watched = *command;
    watched.on_output = keep_output;
    watched.context = &(struct watch){command, output};
    int status = real_run(host, &watched, usage, error);
    if (reports_prefix[0] &&
        memmem(output->str, output->len, REPORTS_LAST_LINE, strlen(REPORTS_LAST_LINE))) {
        g_autofree char *path = g_strdup_printf("%s.sandbox.%u", reports_prefix, g_random_int());
        g_file_set_contents(path, output->str, (gssize)output->len, NULL);
    }
    return status;
}
