/* A target is a file FOLDER/NAME.c that defines `fuzz`, and a row of seeds.py. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <glib.h>
#include <stdint.h>

/* A NUL follows the input. The working folder is the target's own. */
void fuzz(const char *text, size_t length);

/* For an input of several texts, with NULs between them. Those that it lacks are empty. */
const char *fuzz_part(const char *text, size_t length, unsigned number);
/* Makes the file's folders too. */
void fuzz_write(const char *path, const char *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

#endif
