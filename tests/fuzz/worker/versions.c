/* What a vendor's toolkit says of its version, and then what the driver does. */
#include "tests/fuzz/fuzz.h"
#include "worker/backend/npu/cann.h"

void fuzz(const char *text, size_t length)
{
    cann_suits_driver(text, fuzz_part(text, length, 1));
}
