/* The bounds-checked copies of C11's Annex K, which host programs take from libc_sec. */
#ifndef SECUREC_H
#define SECUREC_H

#include <errno.h>
#include <string.h>

typedef int errno_t;

#define EOK 0

/* A count above the capacity fills the capacity, and fails. */
static inline errno_t memset_s(void *destination, size_t capacity, int value, size_t count)
{
    if (!destination)
        return EINVAL;
    memset(destination, value, count < capacity ? count : capacity);
    return count <= capacity ? EOK : ERANGE;
}

/* A copy that fails clears the destination. */
static inline errno_t memmove_s(void *destination, size_t capacity, const void *source,
                                size_t count)
{
    if (!destination || !source || count > capacity) {
        memset_s(destination, capacity, 0, capacity);
        return destination && source ? ERANGE : EINVAL;
    }
    memmove(destination, source, count);
    return EOK;
}

static inline errno_t memcpy_s(void *destination, size_t capacity, const void *source, size_t count)
{
    return memmove_s(destination, capacity, source, count);
}

#endif
