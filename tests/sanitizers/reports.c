#include "tests/sanitizers/reports.h"

#include <limits.h>
#include <sanitizer/asan_interface.h>
#include <sanitizer/lsan_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char reports_prefix[PATH_MAX];

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the sanitizers' names. */
const char *__ubsan_default_options(void);

/* GCC's UBSan only prints, so it aborts, and ASan reports. As it starts, it sets ASan's path. */
const char *__ubsan_default_options(void)
{
    static char options[PATH_MAX + 64];
    snprintf(options, sizeof options, "abort_on_error=1:log_path='%s'",
             reports_prefix[0] ? reports_prefix : "stderr");
    return options;
}

/* Tests preload libraries, and bound the server's memory. */
const char *__asan_default_options(void)
{
    return "handle_abort=1:verify_asan_link_order=0:quarantine_size_mb=4";
}

/* The search for leaks needs ptrace, which a sandbox refuses. */
int __lsan_is_turned_off(void)
{
    return !reports_prefix[0];
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* Returns 0 if the process has none, or is gone. */
static long parent_of(long process)
{
    char text[256];
    snprintf(text, sizeof text, "/proc/%ld/stat", process);
    FILE *file = fopen(text, "re");
    if (!file)
        return 0;
    const char *name_end = fgets(text, sizeof text, file) ? strrchr(text, ')') : NULL;
    fclose(file);
    return name_end ? strtol(name_end + strlen(") S"), NULL, 10) : 0;
}

static void sign_report(void)
{
    fputs(REPORTS_LAST_LINE, stderr);
}

/* Each process of pytest's has a folder, named by its id. */
__attribute__((constructor)) static void find_test(void)
{
    for (long ancestor = getppid(); ancestor > 0; ancestor = parent_of(ancestor)) {
        char folder[sizeof REPORTS_FOLDER + 32];
        snprintf(folder, sizeof folder, "%s/%ld", REPORTS_FOLDER, ancestor);
        if (access(folder, W_OK) == 0) {
            snprintf(reports_prefix, sizeof reports_prefix, "%s/report", folder);
            __sanitizer_set_report_path(reports_prefix);
            return;
        }
    }
    __sanitizer_set_death_callback(sign_report);
}
