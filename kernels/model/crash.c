/*
 * The handler allocates and starts a program, which is safe here: these signals come from the
 * kernel's own instructions or from its call to abort, never from inside the allocator.
 */
#include "kernels/model/crash.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <gnu/libc-version.h>
#include <link.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/model/report.h"
#include "kernels/model/threads/backlog.h"

enum {
    FRAME_LIMIT = 24,
    /* `stop`, the handler and the signal's trampoline come before the faulting frame. */
    FAULTING_FRAME = 3,
};

static const struct cause {
    int signal;
    const char *en, *zh;
} CAUSES[] = {
    {SIGSEGV, "it used an invalid address, or its stack overflowed", "访问了无效地址，或栈溢出"},
    {SIGBUS, "it used an invalid address", "访问了无效地址"},
    {SIGFPE, "it divided an integer by zero", "整数除以零"},
    {SIGILL, "it reached a trap, or the end of a function that must return a value",
     "执行到陷阱指令，或有返回值的函数没有 return"},
    {SIGTRAP, "it reached a trap", "执行到陷阱指令"},
    {SIGABRT, "it aborted", "调用了 abort"},
};

static struct sigaction host_actions[G_N_ELEMENTS(CAUSES)];
static stack_t host_stack;

static bool is_users_file(const char *path)
{
    return path[0] != '?' && !g_str_has_prefix(path, "/usr/include/") &&
           !strstr(path, "/include/ascendc/");
}

/* Asks addr2line for the innermost user's line at an address of the kernel's own binary. */
static struct npu_site site_of(const uint8_t *address, const struct link_map *binary)
{
    g_autofree char *offset =
        g_strdup_printf("%#lx", (unsigned long)((uintptr_t)address - binary->l_addr));
    g_autofree char *path =
        binary->l_name[0] ? g_strdup(binary->l_name) : g_file_read_link("/proc/self/exe", NULL);
    char *command[] = {"addr2line", "--inlines", "-e", path, offset, NULL};
    g_autofree char *output = NULL;
    if (!g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
                      NULL, &output, NULL, NULL, NULL))
        return (struct npu_site){0};

    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    for (char **line = lines; *line; line++) {
        char *colon = strrchr(*line, ':');
        if (!colon)
            continue;
        *colon = '\0';
        int number = (int)strtol(colon + 1, NULL, 10);
        if (number > 0 && is_users_file(*line))
            return (struct npu_site){g_intern_string(*line), number};
    }
    return (struct npu_site){0};
}

static const struct link_map *binary_of(const void *address)
{
    Dl_info symbol;
    struct link_map *binary;
    return dladdr1(address, &symbol, (void **)&binary, RTLD_DL_LINKMAP) ? binary : NULL;
}

static struct npu_site innermost_users_site(void *const *frames, int count, int faulting_frame)
{
    const struct link_map *model = binary_of(CAUSES);
    const struct link_map *libc = binary_of(gnu_get_libc_version());
    for (int i = faulting_frame; i < count; i++) {
        /* A return address may belong to the line after the call. */
        const uint8_t *address = (const uint8_t *)frames[i] - (i > faulting_frame);
        const struct link_map *binary = binary_of(address);
        if (!binary || binary == model || binary == libc)
            continue;
        struct npu_site site = site_of(address, binary);
        if (site.file)
            return site;
    }
    return (struct npu_site){0};
}

/* `faulting_frame` is the one that a signal came from, counted from this function's. */
G_GNUC_NO_INLINE G_NORETURN static void stop(const struct core *core, int number,
                                             int faulting_frame)
{
    const struct cause *cause = CAUSES;
    while (cause->signal != number)
        cause++;
    void *frames[FRAME_LIMIT];
    struct npu_site site =
        core->instruction
            ? core->instruction->site
            : innermost_users_site(frames, backtrace(frames, FRAME_LIMIT), faulting_frame);
    struct message message;
    message_format(message.en, "The kernel crashed in block %u: %s.", core_block_index(core),
                   cause->en);
    message_format(message.zh, "核函数在 block %u 中崩溃：%s。", core_block_index(core), cause->zh);
    report_crash(site, &message);
    scheduler_stop();
}

void crash_stop_kernel(int number)
{
    stop(scheduler_core(), number, 0);
}

static void on_signal(int number, siginfo_t *details, void *context)
{
    (void)context;
    struct core *core = running_core;
    /* A host thread waits in that call for the launch to end, and with it every loan. */
    if (number == SIGSEGV &&
        (core ? backlog_mends_fault(details->si_addr) : npu_global_contains(details->si_addr, 1)))
        return;
    if (!core) {
        crash_release_signals();
        raise(number);
        return;
    }
    stop(core, number, FAULTING_FRAME);
}

void crash_catch_signals(void)
{
    static uint8_t handler_stack[1 << 18];
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, &host_stack);
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_ONSTACK | SA_SIGINFO};
    for (size_t i = 0; i < G_N_ELEMENTS(CAUSES); i++)
        sigaction(CAUSES[i].signal, &action, &host_actions[i]);
}

void crash_release_signals(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(CAUSES); i++)
        sigaction(CAUSES[i].signal, &host_actions[i], NULL);
    sigaltstack(&host_stack, NULL);
}
