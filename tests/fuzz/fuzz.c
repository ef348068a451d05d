#include "tests/fuzz/fuzz.h"

#include <string.h>

const char *fuzz_part(const char *text, size_t length, unsigned number)
{
    const char *end = text + length;
    for (; number > 0 && text < end; number--)
        text += strlen(text) + 1;
    return MIN(text, end);
}

void fuzz_write(const char *path, const char *bytes, size_t length)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0755);
    if (!g_file_set_contents_full(path, bytes, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0644,
                                  NULL))
        g_error("cannot write %s", path);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    g_autofree char *text = g_malloc0(length + 1);
    fuzz(memcpy(text, bytes, length), length);
    return 0;
}
