/*
 * The handler allocates, which is safe here: these signals come from the
 * kernel's own instructions or from its call to abort, never from inside the allocator.
 */
#include "kernels/model/launch/crash.h"

#include <signal.h>

#include "kernels/model/launch/frames.h"
#include "kernels/model/machine/report.h"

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

G_NORETURN static void stop(const struct core *core, int number, const void *signal_context)
{
    const struct cause *cause = CAUSES;
    while (cause->signal != number)
        cause++;
    struct npu_site site =
        core->instruction ? core->instruction->site : frames_kernel_site(signal_context);
    struct message message;
    message_format(message.en, "The kernel crashed in block %u: %s.", core_block_index(core),
                   cause->en);
    message_format(message.zh, "核函数在 block %u 中崩溃：%s。", core_block_index(core), cause->zh);
    report_crash(site, &message);
    scheduler_stop();
}

void crash_stop_kernel(int number)
{
    stop(scheduler_core(), number, NULL);
}

static void on_signal(int number, siginfo_t *details G_GNUC_UNUSED, void *context)
{
    struct core *core = running_core;
    if (!core) {
        crash_release_signals();
        raise(number);
        return;
    }
    stop(core, number, context);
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
