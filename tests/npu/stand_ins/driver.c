/*
 * Stands in for the driver. Preloaded before the CPU model's runtime, it makes that open the chip's
 * node, a plain file whose text says how the chip behaves:
 *   "sick"   the device cannot be set up
 *   "dying"  the next kernel fails, and the chip is sick from then on
 *   "trap"   kernels raise an exception, and the chip stays well
 */
#include <dlfcn.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    NO_DEVICE = 507008,
    SETUP_FAILED = 507033,
    VECTOR_CORE_EXCEPTION = 507035,
    CHATTER_LINES = 20000,
};

int aclrtSetDevice(int device);
int aclrtSynchronizeStream(void *stream);

static FILE *node;
static char state[16];

static int fail(int code)
{
    const char *root = getenv("ASCEND_PROCESS_LOG_PATH");
    if (!root || chdir(root) < 0 || mkdir("debug", 0755) < 0 || mkdir("debug/plog", 0755) < 0)
        return code;
    FILE *plog = fopen("debug/plog/plog-7_1.log", "w");
    for (int i = 0; i < CHATTER_LINES; i++)
        fprintf(plog, "[DEBUG] RUNTIME(7,runner): step %d\n", i);
    fprintf(plog, "[ERROR] RUNTIME(7,runner): the stand-in failed, runtime result = %d\n", code);
    fclose(plog);
    return code;
}

int aclrtSetDevice(int device)
{
    glob_t nodes = {0};
    glob("/dev/davinci[0-9]*", 0, NULL, &nodes);
    node = nodes.gl_pathc == 1 ? fopen(nodes.gl_pathv[0], "r+") : NULL;
    globfree(&nodes);
    if (!node)
        return fail(NO_DEVICE);
    if (fgets(state, sizeof state, node) && strncmp(state, "sick", strlen("sick")) == 0)
        return fail(SETUP_FAILED);
    return ((int (*)(int))dlsym(RTLD_NEXT, __func__))(device);
}

int aclrtSynchronizeStream(void *stream)
{
    if (strcmp(state, "dying") == 0) {
        fseek(node, 0, SEEK_SET);
        fputs("sick", node);
        fflush(node);
        return fail(VECTOR_CORE_EXCEPTION);
    }
    if (strcmp(state, "trap") == 0)
        return fail(VECTOR_CORE_EXCEPTION);
    return ((int (*)(void *))dlsym(RTLD_NEXT, __func__))(stream);
}
