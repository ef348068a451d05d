/* `faulty FAULT` commits the fault, and `faulty FAULT sandboxed` does so in a sandbox. */
#include <glib.h>
#include <limits.h>
#include <stdlib.h>

#include "sandbox/sandbox.h"

static int run_in_sandbox(const char *fault)
{
    struct message error;
    struct sandbox_host *host = sandbox_host_open(&error);
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    struct sandbox_command command = {
        .argv = (const char *[]){"/faulty", fault, NULL},
        .environment = (const char *[]){NULL},
        .directory = "/",
        .mounts = &(struct sandbox_mount){self, "/faulty", SANDBOX_READ_ONLY},
        .mount_count = 1,
        .limits = {180000, 180000, 1 << 30, 1 << 20, 1 << 20, 16},
        .cancel_fd = -1};
    struct sandbox_usage usage;
    if (!host || sandbox_run(host, &command, &usage, &error) < 0)
        g_error("%s", error.en);
    sandbox_host_close(host);
    return 0;
}

int main(int count, char **arguments)
{
    if (count > 2)
        return run_in_sandbox(arguments[1]);
    volatile int largest = INT_MAX;
    if (g_str_equal(arguments[1], "overflow"))
        largest += count;
    for (int i = 0; i < 100; i++) {
        char *volatile bytes = g_malloc(1);
        if (g_str_equal(arguments[1], "overrun"))
            bytes[1] = 0;
        if (!g_str_equal(arguments[1], "leak"))
            g_free(bytes);
    }
    return largest == 0;
}
