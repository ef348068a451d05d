/* npud's file of settings. */
#include "server/base/config.h"
#include "tests/fuzz/fuzz.h"

void fuzz(const char *text, size_t length)
{
    fuzz_write("npud.conf", text, length);
    char *arguments[] = {"npud", "--data=data", "--config=npud.conf", NULL};
    struct config config;
    struct message error;
    config_load(&config, G_N_ELEMENTS(arguments) - 1, arguments, &error);
    config_clear(&config);
}
