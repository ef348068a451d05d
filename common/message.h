/*
 * Text for people, in English and Chinese, and the project's error convention.
 *
 * A function that can fail returns a negative number or NULL, and says why in its last parameter,
 * a `struct message *error`. Both languages travel together because a worker words a verdict long
 * before anyone knows who will read it.
 */
#ifndef COMMON_MESSAGE_H
#define COMMON_MESSAGE_H

#include <glib.h>
#include <stdbool.h>

enum {
    MESSAGE_CAPACITY = 1024,
};

struct message {
    char en[MESSAGE_CAPACITY];
    char zh[MESSAGE_CAPACITY];
};

/* The same pair, for texts that are kept elsewhere. */
struct phrase {
    const char *en, *zh;
};

/*
 * Formats both texts from one argument list, which is evaluated twice and must not point into the
 * message itself. Chinese can reorder the arguments with `%2$s`.
 */
#define MESSAGE_SET(message, english, chinese, ...)                                                \
    (message_format((message)->en, english, ##__VA_ARGS__),                                        \
     message_format((message)->zh, chinese, ##__VA_ARGS__))

/* Each of these sets the error and is -1, for `return FAIL(error, ...)`. */
#define FAIL(error, english, chinese, ...) (MESSAGE_SET(error, english, chinese, ##__VA_ARGS__), -1)
/* For faults of ours or of the host, which only an operator reads. */
#define FAIL_INTERNAL(error, ...) (message_set_english(error, __VA_ARGS__), -1)
/* The same, followed by the meaning of errno. */
#define FAIL_ERRNO(error, ...) (message_set_errno(error, __VA_ARGS__), -1)

/* Chooses a literal by the language of this process's user. Formats stay checked. */
#define LOCALIZED(english, chinese) (language_is_chinese() ? (chinese) : (english))

void message_format(char text[MESSAGE_CAPACITY], const char *format, ...) G_GNUC_PRINTF(2, 3);
void message_set_english(struct message *message, const char *format, ...) G_GNUC_PRINTF(2, 3);
void message_set_errno(struct message *message, const char *format, ...) G_GNUC_PRINTF(2, 3);
void message_set_phrase(struct message *message, const struct phrase *phrase);
/* Puts the place of an error before its cause. Returns -1. */
int message_place(const char *place, struct message *error);
const char *message_localized(const struct message *message);
/* English stands in for Chinese that is missing, and "" for both. */
const char *phrase_localized(const struct phrase *phrase);

/* Follows LANGUAGE, LC_ALL, LC_MESSAGES and LANG, whether or not that locale is installed. */
bool language_is_chinese(void);

#endif
