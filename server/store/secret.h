/* Random names and SHA-256 hashes, in hexadecimal, for g_free. */
#ifndef SERVER_STORE_SECRET_H
#define SERVER_STORE_SECRET_H

#include <stdbool.h>
#include <stddef.h>

char *secret_random(size_t byte_count);
char *secret_hash(const char *text);
/* Takes the same time wherever the two differ. */
bool secret_equals(const char *secret, const char *guess);

#endif
