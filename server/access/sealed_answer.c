#include "server/access/sealed_answer.h"

#include <sodium.h>
#include <string.h>

#include "server/access/browser.h"
#include "server/http/respond.h"

/* The status, the headers and the body. */
#define ANSWER_TYPE "(ua{ss}@ay)"

enum {
    NONCE_BYTES = crypto_secretbox_NONCEBYTES,
    OVERHEAD_BYTES = NONCE_BYTES + crypto_secretbox_MACBYTES,
};

static void derive_key(const struct request *request, unsigned char key[crypto_secretbox_KEYBYTES])
{
    g_autofree char *text =
        g_strconcat("answer:", browser_session(request) ?: request_bearer_token(request), NULL);
    crypto_generichash(key, crypto_secretbox_KEYBYTES, (unsigned char *)text, strlen(text), NULL,
                       0);
}

static enum MHD_Result add_header(void *headers, enum MHD_ValueKind kind G_GNUC_UNUSED,
                                  const char *name, const char *value)
{
    g_autofree char *text = g_utf8_make_valid(value, -1);
    g_variant_builder_add(headers, "{ss}", name, text);
    return MHD_YES;
}

GBytes *sealed_answer_make(const struct request *request)
{
    if (!request->response_copy)
        return g_bytes_new(NULL, 0);
    GVariantBuilder headers = G_VARIANT_BUILDER_INIT((const GVariantType *)"a{ss}");
    MHD_get_response_headers(request->response, add_header, &headers);
    GVariant *body =
        g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, request->response_copy, true);
    g_autoptr(GVariant) answer = g_variant_new(ANSWER_TYPE, request->status, &headers, body);

    size_t length = g_variant_get_size(answer);
    unsigned char key[crypto_secretbox_KEYBYTES], *sealed = g_malloc(OVERHEAD_BYTES + length);
    derive_key(request, key);
    randombytes_buf(sealed, NONCE_BYTES);
    crypto_secretbox_easy(sealed + NONCE_BYTES, g_variant_get_data(answer), length, sealed, key);
    return g_bytes_new_take(sealed, OVERHEAD_BYTES + length);
}

static GVariant *unseal(const struct request *request, GBytes *sealed)
{
    size_t length;
    const unsigned char *bytes = g_bytes_get_data(sealed, &length);
    if (length <= OVERHEAD_BYTES)
        return NULL;
    unsigned char key[crypto_secretbox_KEYBYTES], *plain = g_malloc(length - OVERHEAD_BYTES);
    g_autoptr(GBytes) opened = g_bytes_new_take(plain, length - OVERHEAD_BYTES);
    derive_key(request, key);
    if (crypto_secretbox_open_easy(plain, bytes + NONCE_BYTES, length - NONCE_BYTES, bytes, key) <
        0)
        return NULL;
    return g_variant_new_from_bytes(G_VARIANT_TYPE("(ua{ss}ay)"), opened, false);
}

bool sealed_answer_send(struct request *request, GBytes *sealed)
{
    g_autoptr(GVariant) answer = unseal(request, sealed);
    if (!answer)
        return false;
    unsigned status;
    g_autoptr(GVariantIter) headers = NULL;
    g_autoptr(GVariant) body = NULL;
    g_variant_get(answer, ANSWER_TYPE, &status, &headers, &body);
    for (const char *name, *value; g_variant_iter_next(headers, "{&s&s}", &name, &value);)
        respond_add_header(request, name, value);
    respond_bytes(request, status, NULL, g_variant_get_data(body) ?: "", g_variant_get_size(body));
    return true;
}
