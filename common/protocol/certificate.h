/*
 * A certificate's signature: Ed25519 over all its other members, as compact JSON with sorted keys.
 * Keys and signatures are hexadecimal. Programs that use it link $(call libraries,libsodium).
 */
#ifndef COMMON_PROTOCOL_CERTIFICATE_H
#define COMMON_PROTOCOL_CERTIFICATE_H

#include "common/protocol/request.h"

#define DECLARATIONS "common/protocol/certificate.def"
#include "common/record/declare.h"

enum {
    CERTIFICATE_KEY_BYTES = 32,
};

#define CERTIFICATE_FORMAT "npupool-certificate-1"

/* Returns the public key that belongs to the secret seed, for g_free. */
char *certificate_public_key(const char *seed, struct message *error);
/* Adds "public_key" and "signature". */
int certificate_sign(cJSON *certificate, const char *seed, struct message *error);

bool certificate_is_key(const char *text);
/* Returns the certificate in the text, if that key signed it. The key inside it is not trusted. */
cJSON *certificate_verify(const char *text, size_t length, const char *public_key,
                          struct message *error);

/* Compares all but the keys and signatures. */
bool certificate_says_the_same(const cJSON *one, const cJSON *other);

#endif
