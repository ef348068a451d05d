#include "kernels/toolkit/source/names.h"

#include <glib.h>
#include <string.h>

bool name_is_identifier(const char *name)
{
    return *name && !g_ascii_isdigit(*name) &&
           !name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")];
}

static bool starts_word(const char *letter)
{
    if (!g_ascii_isupper(letter[0]) || letter[-1] == '_')
        return false;
    return !g_ascii_isupper(letter[-1]) || g_ascii_islower(letter[1]);
}

char *name_to_snake_case(const char *op_type)
{
    GString *name = g_string_new(NULL);
    for (const char *letter = op_type; *letter; letter++) {
        if (letter > op_type && starts_word(letter))
            g_string_append_c(name, '_');
        g_string_append_c(name, g_ascii_tolower(*letter));
    }
    return g_string_free(name, false);
}
