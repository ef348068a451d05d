#include "common/protocol/certificate.h"

#include <sodium.h>
#include <string.h>

struct key_pair {
    unsigned char public_key[crypto_sign_PUBLICKEYBYTES];
    unsigned char secret_key[crypto_sign_SECRETKEYBYTES];
};

static bool read_hex(unsigned char *bytes, size_t size, const char *text)
{
    return strlen(text) == 2 * size &&
           sodium_hex2bin(bytes, size, text, 2 * size, NULL, NULL, NULL) == 0;
}

static char *write_hex(const unsigned char *bytes, size_t size)
{
    return sodium_bin2hex(g_malloc(2 * size + 1), 2 * size + 1, bytes, size);
}

static int derive_keys(struct key_pair *keys, const char *seed, struct message *error)
{
    unsigned char bytes[crypto_sign_SEEDBYTES];
    if (!read_hex(bytes, sizeof bytes, seed))
        return FAIL_INTERNAL(error, "the signing key is damaged");
    return crypto_sign_seed_keypair(keys->public_key, keys->secret_key, bytes);
}

static int compare_keys(const void *one, const void *other)
{
    return strcmp(((const cJSON *)one)->string, ((const cJSON *)other)->string);
}

static void sort_members(cJSON *value)
{
    g_autoptr(GSList) children = NULL;
    while (value->child)
        children = g_slist_prepend(children, cJSON_DetachItemFromArray(value, 0));
    children = g_slist_reverse(children);
    if (cJSON_IsObject(value))
        children = g_slist_sort(children, compare_keys);
    for (const GSList *link = children; link; link = link->next) {
        sort_members(link->data);
        cJSON_AddItemToArray(value, link->data);
    }
}

static char *signed_text(const cJSON *certificate)
{
    g_autoptr(cJSON) copy = cJSON_Duplicate(certificate, true);
    cJSON_DeleteItemFromObjectCaseSensitive(copy, "signature");
    sort_members(copy);
    return json_print(copy);
}

char *certificate_public_key(const char *seed, struct message *error)
{
    struct key_pair keys;
    if (derive_keys(&keys, seed, error) < 0)
        return NULL;
    return write_hex(keys.public_key, sizeof keys.public_key);
}

int certificate_sign(cJSON *certificate, const char *seed, struct message *error)
{
    struct key_pair keys;
    if (derive_keys(&keys, seed, error) < 0)
        return -1;
    g_autofree char *public_key = write_hex(keys.public_key, sizeof keys.public_key);
    json_set_text(certificate, "public_key", public_key);

    g_autofree char *text = signed_text(certificate);
    unsigned char bytes[crypto_sign_BYTES];
    crypto_sign_detached(bytes, NULL, (const unsigned char *)text, strlen(text), keys.secret_key);
    g_autofree char *signature = write_hex(bytes, sizeof bytes);
    json_set_text(certificate, "signature", signature);
    return 0;
}

bool certificate_is_key(const char *text)
{
    unsigned char key[crypto_sign_PUBLICKEYBYTES];
    return read_hex(key, sizeof key, text);
}

static bool is_signed_by(const cJSON *certificate, const char *public_key)
{
    unsigned char key[crypto_sign_PUBLICKEYBYTES];
    unsigned char signature[crypto_sign_BYTES];
    g_autofree char *text = signed_text(certificate);
    return sodium_init() >= 0 && read_hex(key, sizeof key, public_key) &&
           read_hex(signature, sizeof signature, json_string(certificate, "signature", "")) &&
           crypto_sign_verify_detached(signature, (const unsigned char *)text, strlen(text), key) ==
               0;
}

/* cJSON ends a string at an escaped NUL, so what follows one would go unchecked. */
static bool hides_text(const char *text, size_t length)
{
    g_autofree char *terminated = g_strndup(text, length);
    return g_regex_match_simple("(?<!\\\\)(?:\\\\\\\\)*\\\\u0000", terminated, 0, 0);
}

cJSON *certificate_verify(const char *text, size_t length, const char *public_key,
                          struct message *error)
{
    g_autoptr(cJSON) certificate = json_parse(text, length, "certificate", error);
    if (!certificate)
        return NULL;
    if (!g_str_equal(json_string(certificate, "format", ""), CERTIFICATE_FORMAT))
        MESSAGE_SET(error, "This is not an npupool certificate.", "这不是 npupool 证书。");
    else if (g_ascii_strcasecmp(json_string(certificate, "public_key", ""), public_key) != 0)
        MESSAGE_SET(error, "The certificate was not issued with this pool's key.",
                    "此证书不是用该资源池的密钥签发的。");
    else if (hides_text(text, length) || !is_signed_by(certificate, public_key))
        MESSAGE_SET(error, "The certificate has been altered: its signature does not fit.",
                    "证书已被改动：签名不符。");
    else
        return g_steal_pointer(&certificate);
    return NULL;
}

static char *statement_of(const cJSON *certificate)
{
    g_autoptr(cJSON) copy = cJSON_Duplicate(certificate, true);
    cJSON_DeleteItemFromObjectCaseSensitive(copy, "public_key");
    return copy ? signed_text(copy) : NULL;
}

bool certificate_says_the_same(const cJSON *one, const cJSON *other)
{
    g_autofree char *statement = statement_of(one);
    g_autofree char *other_statement = statement_of(other);
    return g_strcmp0(statement, other_statement) == 0;
}
