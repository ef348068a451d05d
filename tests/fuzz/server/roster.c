/* A roster, in whichever encoding it seems to have. */
#include "server/accounts/roster_encoding.h"
#include "server/accounts/roster_file.h"
#include "tests/fuzz/fuzz.h"

void fuzz(const char *text, size_t length)
{
    g_autoptr(GString) bytes = g_string_new_len(text, (gssize)length);
    struct message error;
    const char *encoding = roster_encoding_find(bytes, &error);
    if (encoding)
        record_free(roster_type(), roster_file_read(bytes, encoding, &error));
}
