#include "common/message.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void message_format(char text[MESSAGE_CAPACITY], const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, MESSAGE_CAPACITY, format, arguments);
    va_end(arguments);
}

static void set_both(struct message *message, const char *english, const char *chinese)
{
    g_strlcpy(message->en, english, MESSAGE_CAPACITY);
    g_strlcpy(message->zh, chinese, MESSAGE_CAPACITY);
}

void message_set_english(struct message *message, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    set_both(message, text, text);
}

void message_set_errno(struct message *message, const char *format, ...)
{
    const char *reason = g_strerror(errno);
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    message_set_english(message, "%s: %s", text, reason);
}

static const char *chinese_of(const struct phrase *phrase)
{
    return phrase->zh && *phrase->zh ? phrase->zh : phrase->en;
}

void message_set_phrase(struct message *message, const struct phrase *phrase)
{
    set_both(message, phrase->en ?: "", chinese_of(phrase) ?: "");
}

int message_place(const char *place, struct message *error)
{
    struct message cause = *error;
    message_format(error->en, "%s: %s", place, cause.en);
    message_format(error->zh, "%s：%s", place, cause.zh);
    return -1;
}

const char *phrase_localized(const struct phrase *phrase)
{
    return LOCALIZED(phrase->en, chinese_of(phrase)) ?: "";
}

const char *message_localized(const struct message *message)
{
    return LOCALIZED(message->en, message->zh);
}

bool language_is_chinese(void)
{
    return g_str_has_prefix(g_get_language_names()[0], "zh");
}
