#include "worker/programs/unpack/rar.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    RAR4_MAIN = 0x73,
    RAR4_FILE = 0x74,
    RAR4_END = 0x7b,
    RAR4_MAIN_VOLUME = 0x01,
    RAR4_MAIN_SOLID = 0x08,
    RAR4_MAIN_ENCRYPTED = 0x80,
    RAR4_FILE_ENCRYPTED = 0x04,
    RAR4_HAS_DATA = 0x8000,
    RAR4_SMALLEST_HEADER = 7,

    RAR5_MAIN = 1,
    RAR5_FILE = 2,
    RAR5_ENCRYPTION = 4,
    RAR5_END = 5,
    RAR5_HAS_EXTRA = 0x01,
    RAR5_HAS_DATA = 0x02,
    RAR5_MAIN_VOLUME = 0x01,
    RAR5_EXTRA_ENCRYPTION = 1,
};

/* Reading past the end gives zeros, and is remembered. */
struct cursor {
    const char *at;
    size_t left;
    bool overrun;
};

/* Splits off the next bytes. */
static struct cursor take(struct cursor *cursor, uint64_t length)
{
    cursor->overrun |= length > cursor->left;
    struct cursor part = {cursor->at, cursor->overrun ? cursor->left : length, false};
    cursor->at += part.left;
    cursor->left -= part.left;
    return part;
}

static uint64_t take_little_endian(struct cursor *cursor, unsigned size)
{
    struct cursor part = take(cursor, size);
    uint64_t value = 0;
    for (size_t i = 0; i < part.left; i++)
        value |= (uint64_t)(unsigned char)part.at[i] << (8 * i);
    return value;
}

/* Seven bits a byte, the lowest first. The top bit says that more follow. */
static uint64_t take_variable(struct cursor *cursor)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint64_t byte = take_little_endian(cursor, 1);
        value |= (byte & 0x7f) << shift;
        if (!(byte & 0x80))
            break;
    }
    return value;
}

static bool take_signature(struct cursor *cursor, const char *signature, size_t length)
{
    if (cursor->left < length || memcmp(cursor->at, signature, length) != 0)
        return false;
    take(cursor, length);
    return true;
}

static enum rar_fault check_version_4(struct cursor archive)
{
    for (;;) {
        take(&archive, sizeof(uint16_t)); /* The checksum. */
        uint64_t type = take_little_endian(&archive, 1);
        uint64_t flags = take_little_endian(&archive, 2);
        uint64_t size = take_little_endian(&archive, 2);
        struct cursor header = take(&archive, size - RAR4_SMALLEST_HEADER);
        if (archive.overrun)
            return RAR_TRUNCATED;
        if ((type == RAR4_MAIN && flags & RAR4_MAIN_ENCRYPTED) ||
            (type == RAR4_FILE && flags & RAR4_FILE_ENCRYPTED))
            return RAR_ENCRYPTED;
        if (type == RAR4_MAIN && flags & RAR4_MAIN_VOLUME)
            return RAR_VOLUME;
        if (type == RAR4_MAIN && flags & RAR4_MAIN_SOLID)
            return RAR_SOLID_VERSION_4;
        if (type == RAR4_END)
            return RAR_NO_FAULT;
        if (type == RAR4_FILE || flags & RAR4_HAS_DATA)
            take(&archive, take_little_endian(&header, 4));
    }
}

static bool has_encryption_record(struct cursor header, uint64_t extra_size)
{
    take(&header, header.left - extra_size);
    while (header.left > 0) {
        struct cursor record = take(&header, take_variable(&header));
        if (take_variable(&record) == RAR5_EXTRA_ENCRYPTION)
            return true;
    }
    return false;
}

static enum rar_fault check_version_5(struct cursor archive)
{
    for (;;) {
        take(&archive, sizeof(uint32_t)); /* The checksum. */
        struct cursor header = take(&archive, take_variable(&archive));
        uint64_t type = take_variable(&header);
        uint64_t flags = take_variable(&header);
        uint64_t extra_size = flags & RAR5_HAS_EXTRA ? take_variable(&header) : 0;
        uint64_t data_size = flags & RAR5_HAS_DATA ? take_variable(&header) : 0;
        if (archive.overrun)
            return RAR_TRUNCATED;
        if (type == RAR5_ENCRYPTION ||
            (type == RAR5_FILE && has_encryption_record(header, extra_size)))
            return RAR_ENCRYPTED;
        if (type == RAR5_MAIN && take_variable(&header) & RAR5_MAIN_VOLUME)
            return RAR_VOLUME;
        if (type == RAR5_END)
            return RAR_NO_FAULT;
        take(&archive, data_size);
    }
}

enum rar_fault rar_find_fault(const char *bytes, size_t length)
{
    struct cursor archive = {bytes, length, false};
    if (take_signature(&archive, "Rar!\x1a\x07\x00", 7))
        return check_version_4(archive);
    if (take_signature(&archive, "Rar!\x1a\x07\x01\x00", 8))
        return check_version_5(archive);
    return RAR_NO_FAULT;
}
