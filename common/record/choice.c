#include "common/record/choice.h"

#include "common/message.h"

unsigned choice_find(const struct choices *choices, const char *name)
{
    for (unsigned value = 1; name && value < choices->count; value++)
        if (g_str_equal(choices->terms[value].name, name))
            return value;
    return 0;
}

const char *choice_word(const struct choices *choices, unsigned value)
{
    const struct term *term = &choices->terms[value];
    return phrase_localized(&(struct phrase){term->name, term->chinese});
}

char *choice_list_names(const struct choices *choices)
{
    GString *names = g_string_new(NULL);
    for (unsigned value = 1; value < choices->count; value++)
        if ((choices->terms[value].traits & choices->listed_traits) == choices->listed_traits)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "",
                                   choices->terms[value].name);
    return g_string_free(names, FALSE);
}
