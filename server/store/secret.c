#include "server/store/secret.h"

#include <glib.h>
#include <sodium.h>
#include <string.h>

static char *hexadecimal(const unsigned char *bytes, size_t count)
{
    return sodium_bin2hex(g_malloc(2 * count + 1), 2 * count + 1, bytes, count);
}

char *secret_random(size_t byte_count)
{
    g_autofree unsigned char *bytes = g_malloc(byte_count);
    randombytes_buf(bytes, byte_count);
    return hexadecimal(bytes, byte_count);
}

char *secret_hash(const char *text)
{
    unsigned char hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, (const unsigned char *)text, strlen(text));
    return hexadecimal(hash, sizeof hash);
}

bool secret_equals(const char *secret, const char *guess)
{
    size_t length = strlen(secret);
    return strlen(guess) == length && sodium_memcmp(secret, guess, length) == 0;
}
