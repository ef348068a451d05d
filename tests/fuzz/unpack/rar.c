/* RAR's headers, in memory where ASan sees a read past the end. */
#include "worker/programs/unpack/rar.h"
#include "tests/fuzz/fuzz.h"

void fuzz(const char *text, size_t length)
{
    rar_find_fault(text, length);
}
