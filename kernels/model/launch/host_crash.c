/*
 * Names the signal and the line at which a user's host code crashes, and then lets it die as it
 * would have. A script may hide the program's status, so the worker is told through a file: one
 * line of "SIGNAL LINE FILE" at the path in NPUPOOL_CRASH_REPORT.
 */
#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "kernels/model/launch/frames.h"

static const int SIGNALS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

static char report_path[PATH_MAX];

/* The heap may be what broke, so nothing here allocates. */
static void on_signal(int number, siginfo_t *details G_GNUC_UNUSED, void *context)
{
    struct frame_place place = {0};
    frames_find(context, &place);
    char line[sizeof place.file + 32];
    int length = snprintf(line, sizeof line, "%d %d %s\n", number, place.line, place.file);
    int report = open(report_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    if (report >= 0 && write(report, line, (size_t)length) < 0)
        unlink(report_path);
    raise(number);
}

/* A handler that is there already, such as a sanitizer's, knows more. */
__attribute__((constructor)) static void catch_host_signals(void)
{
    const char *path = g_getenv("NPUPOOL_CRASH_REPORT");
    if (!path)
        return;
    g_strlcpy(report_path, path, sizeof report_path);
    frames_prepare();
    static uint8_t handler_stack[1 << 18];
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && stack.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    const struct sigaction action = {.sa_sigaction = on_signal,
                                     .sa_flags = SA_ONSTACK | SA_SIGINFO | SA_RESETHAND};
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++) {
        struct sigaction present;
        if (sigaction(SIGNALS[i], NULL, &present) == 0 && present.sa_handler == SIG_DFL)
            sigaction(SIGNALS[i], &action, NULL);
    }
}
