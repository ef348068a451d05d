#include "kernels/model/launch/frames.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <glib.h>
#include <gnu/libc-version.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <ucontext.h>

enum {
    FRAME_LIMIT = 32,
    ANSWER_LIMIT_BYTES = 16 << 10,
};

static bool is_users_file(const char *path)
{
    static const char *const OTHERS[] = {"/usr/include/", "/usr/lib/", "/ascend-toolkit/",
                                         "include/ascendc/", "include/npupool/"};
    for (size_t i = 0; i < G_N_ELEMENTS(OTHERS); i++)
        if (strstr(path, OTHERS[i]))
            return false;
    return path[0] != '?';
}

/* fork would run the allocator's handlers, and wait for its locks. */
static void ask_addr2line(const char *binary, uintptr_t offset, char *answer, size_t capacity)
{
    char number[32];
    snprintf(number, sizeof number, "%#lx", (unsigned long)offset);
    int ends[2];
    *answer = '\0';
    if (pipe2(ends, O_CLOEXEC) < 0)
        return;
    pid_t child = _Fork();
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
        execlp("addr2line", "addr2line", "--inlines", "-e", binary, number, NULL);
        _exit(EXIT_FAILURE);
    }
    close(ends[1]);
    size_t length = 0;
    for (ssize_t count; (count = read(ends[0], answer + length, capacity - 1 - length)) > 0;)
        length += (size_t)count;
    answer[length] = '\0';
    close(ends[0]);
    if (child > 0)
        waitpid(child, NULL, 0);
}

static void locate(const uint8_t *address, const struct link_map *binary, struct frame_place *place)
{
    char program[32], answer[ANSWER_LIMIT_BYTES], *rest;
    snprintf(program, sizeof program, "/proc/%d/exe", getpid());
    ask_addr2line(binary->l_name[0] ? binary->l_name : program, (uintptr_t)address - binary->l_addr,
                  answer, sizeof answer);
    for (char *line = strtok_r(answer, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        char *colon = strrchr(line, ':');
        int number = colon ? (int)strtol(colon + 1, NULL, 10) : 0;
        if (number > 0 && is_users_file(line)) {
            *colon = '\0';
            g_strlcpy(place->file, line, sizeof place->file);
            place->line = number;
            return;
        }
    }
}

static const struct link_map *binary_of(const void *address)
{
    Dl_info symbol;
    struct link_map *binary;
    return dladdr1(address, &symbol, (void **)&binary, RTLD_DL_LINKMAP) ? binary : NULL;
}

/* The toolkit's libraries lie beside the model's. */
static bool is_users_binary(const struct link_map *binary)
{
    const struct link_map *model = binary_of(frames_find);
    const char *slash = strrchr(model->l_name, '/');
    return binary && binary != model && binary != binary_of(gnu_get_libc_version()) &&
           !(slash && strncmp(binary->l_name, model->l_name, slash + 1 - model->l_name) == 0 &&
             !strchr(binary->l_name + (slash + 1 - model->l_name), '/'));
}

static uintptr_t faulting_address(const ucontext_t *context)
{
#ifdef __aarch64__
    return context->uc_mcontext.pc;
#else
    return (uintptr_t)context->uc_mcontext.gregs[REG_RIP];
#endif
}

void frames_prepare(void)
{
    void *frame;
    backtrace(&frame, 1);
}

void frames_find(const void *signal_context, struct frame_place *place)
{
    void *frames[FRAME_LIMIT];
    int count = backtrace(frames, FRAME_LIMIT);
    uintptr_t fault = signal_context ? faulting_address(signal_context) : 0;
    place->line = 0;
    for (int i = 0; i < count && place->line == 0; i++) {
        /* A return address may belong to the line after the call. */
        const uint8_t *address = (const uint8_t *)frames[i] - ((uintptr_t)frames[i] != fault);
        const struct link_map *binary = binary_of(address);
        if (is_users_binary(binary))
            locate(address, binary, place);
    }
}

struct npu_site frames_kernel_site(const void *signal_context)
{
    struct frame_place place;
    frames_find(signal_context, &place);
    return (struct npu_site){place.line ? g_intern_string(place.file) : NULL, place.line};
}
