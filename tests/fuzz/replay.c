/* Stands in for libFuzzer, and gives the target each file once. */
#include "tests/fuzz/fuzz.h"

int main(int count, char **paths)
{
    for (int i = 1; i < count; i++) {
        g_autofree char *bytes = NULL;
        gsize length;
        if (!g_file_get_contents(paths[i], &bytes, &length, NULL))
            g_error("cannot read %s", paths[i]);
        LLVMFuzzerTestOneInput((const uint8_t *)bytes, length);
    }
    return 0;
}
