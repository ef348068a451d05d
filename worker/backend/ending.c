#include "worker/backend/ending.h"

#include <signal.h>

static const struct {
    int signal;
    const char *name, *en, *zh;
} CRASHES[] = {
    {SIGSEGV, "SIGSEGV", "It used a bad pointer or index, or overflowed its stack.",
     "使用了无效的指针或下标，或发生栈溢出。"},
    {SIGBUS, "SIGBUS", "It used a bad pointer or index.", "使用了无效的指针或下标。"},
    {SIGFPE, "SIGFPE", "It divided an integer by zero.", "发生了整数除以零。"},
    {SIGABRT, "SIGABRT", "An assertion failed, or an exception was not caught.",
     "断言失败，或有未捕获的异常。"},
    {SIGILL, "SIGILL", "Check that each function returns its value.",
     "请检查每个函数是否都返回了值。"},
    {SIGSYS, "SIGSYS", "It made a system call that jobs may not make.", "调用了被禁止的系统调用。"},
};

bool ending_is_success(const struct sandbox_usage *usage)
{
    return usage->end == SANDBOX_EXITED && usage->exit_code == 0;
}

bool ending_is_limit(const struct sandbox_usage *usage)
{
    return usage->end != SANDBOX_EXITED && usage->end != SANDBOX_SIGNALLED;
}

void ending_explain_signal(int signal, struct ending_subject subject, struct message *message)
{
    for (size_t i = 0; i < G_N_ELEMENTS(CRASHES); i++) {
        if (CRASHES[i].signal != signal)
            continue;
        message_format(message->en, "%s crashed (%s). %s", subject.en, CRASHES[i].name,
                       CRASHES[i].en);
        message_format(message->zh, "%s崩溃（%s）：%s", subject.zh, CRASHES[i].name, CRASHES[i].zh);
        return;
    }
    message_format(message->en, "%s was ended by signal %d.", subject.en, signal);
    message_format(message->zh, "%s被信号 %d 终止。", subject.zh, signal);
}

/* Each sentence is the subject, and then a predicate that holds one number. */
#define EXPLAIN(english, chinese, number)                                                          \
    (message_format(message->en, "%s " english, subject.en, number),                               \
     message_format(message->zh, "%s" chinese, subject.zh, number))

enum verdict ending_explain(const struct sandbox_usage *usage, const struct sandbox_limits *limits,
                            struct ending_subject subject, struct message *message)
{
    switch (usage->end) {
    case SANDBOX_WALL_TIME_LIMIT:
    case SANDBOX_CPU_TIME_LIMIT:
        EXPLAIN("did not finish within %g s. Look for a loop that never ends.",
                "未能在 %g 秒内结束。请检查是否存在死循环。", (double)limits->wall_ms / 1000);
        return VERDICT_TIME_LIMIT;
    case SANDBOX_MEMORY_LIMIT:
        EXPLAIN("used more than %d MiB of memory.", "使用的内存超过 %d MiB。",
                (int)(limits->memory_bytes >> 20));
        return VERDICT_MEMORY_LIMIT;
    case SANDBOX_PROCESS_LIMIT:
        EXPLAIN("started more than %d processes or threads.", "启动的进程或线程超过 %d 个。",
                limits->processes);
        return VERDICT_RUNTIME_ERROR;
    case SANDBOX_DISK_LIMIT:
        EXPLAIN("wrote more than %d MiB of files.", "写入的文件超过 %d MiB。",
                (int)(limits->disk_bytes >> 20));
        return VERDICT_OUTPUT_LIMIT;
    case SANDBOX_OUTPUT_LIMIT:
        EXPLAIN("printed more than %d MiB. Remove the printing from its loops.",
                "打印的内容超过 %d MiB。请删除循环中的打印语句。",
                (int)(limits->output_bytes >> 20));
        return VERDICT_OUTPUT_LIMIT;
    case SANDBOX_SIGNALLED:
        ending_explain_signal(usage->signal, subject, message);
        return VERDICT_RUNTIME_ERROR;
    default:
        EXPLAIN("ended the program early, with exit status %d.", "提前结束了程序，退出码为 %d。",
                usage->exit_code);
        return VERDICT_RUNTIME_ERROR;
    }
}
