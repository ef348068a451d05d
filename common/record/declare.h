/*
 * Turns the .def file that DECLARATIONS names into types and their descriptions. It has no guard,
 * since each header with records includes it:
 *
 *     #define DECLARATIONS "common/protocol/finding.def"
 *     #include "common/record/declare.h"
 *
 * In that file, what follows a name sets members of `struct field` or `struct term`:
 *
 *     CHOICES(severity, SEVERITY)                  enum severity {SEVERITY_NONE,
 *         TERM(SEVERITY_ERROR, "error", "错误")        SEVERITY_ERROR,
 *     END_CHOICES(SEVERITY)                            SEVERITY_COUNT};
 *
 *     RECORD(finding, .doc = "What a check saw.")  struct finding {
 *         CHOICE(severity, severity)                   enum severity severity;
 *         TEXT(file, NULLABLE)                         const char *file;
 *         PHRASE(message)                              struct phrase message;
 *     END_RECORD(finding)                          };
 *
 * The enum gets severity_choices, _term, _name, _word and _find. The record gets finding_type,
 * _new, _copy, _free, _to_json and _from_json, and `struct finding_list` with _clear and _remove.
 */
#include <string.h>

#include "common/record/codec.h"

// clang-format off
#define TEXT(name, ...)          MEMBER(const char *, name, FIELD_TEXT, FORM_ONE, __VA_ARGS__)
#define TEXTS(name, ...)         MEMBER(struct text_list, name, FIELD_TEXT, FORM_LIST, __VA_ARGS__)
#define FLAG(name, ...)          MEMBER(bool, name, FIELD_FLAG, FORM_ONE, __VA_ARGS__)
#define MAYBE_FLAG(name, ...)    MEMBER(struct maybe_flag, name, FIELD_FLAG, FORM_MAYBE, __VA_ARGS__)
#define INTEGER(name, ...)       MEMBER(int64_t, name, FIELD_INTEGER, FORM_ONE, __VA_ARGS__)
#define MAYBE_INTEGER(name, ...) MEMBER(struct maybe_integer, name, FIELD_INTEGER, FORM_MAYBE, __VA_ARGS__)
#define INTEGERS(name, ...)      MEMBER(struct integer_list, name, FIELD_INTEGER, FORM_LIST, __VA_ARGS__)
#define NUMBER(name, ...)        MEMBER(double, name, FIELD_NUMBER, FORM_ONE, __VA_ARGS__)
#define MAYBE_NUMBER(name, ...)  MEMBER(struct maybe_number, name, FIELD_NUMBER, FORM_MAYBE, __VA_ARGS__)
#define NUMBERS(name, ...)       MEMBER(struct number_list, name, FIELD_NUMBER, FORM_LIST, __VA_ARGS__)
#define VALUE(name, ...)         MEMBER(double, name, FIELD_VALUE, FORM_ONE, __VA_ARGS__)
#define VALUES(name, ...)        MEMBER(struct number_list, name, FIELD_VALUE, FORM_LIST, __VA_ARGS__)
#define TIME(name, ...)          MEMBER(int64_t, name, FIELD_TIME, FORM_ONE, __VA_ARGS__)
#define MAYBE_TIME(name, ...)    MEMBER(struct maybe_integer, name, FIELD_TIME, FORM_MAYBE, __VA_ARGS__)
#define JSON(name, ...)          MEMBER(cJSON *, name, FIELD_JSON, FORM_ONE, __VA_ARGS__)
#define CHOICE(of, name, ...)    MEMBER(enum of, name, FIELD_CHOICE, FORM_ONE, .choices = of##_choices, __VA_ARGS__)
#define CHILD(of, name, ...)     MEMBER(struct of *, name, FIELD_RECORD, FORM_ONE, .type = of##_type, __VA_ARGS__)
#define LIST(of, name, ...)      MEMBER(struct of##_list, name, FIELD_RECORD, FORM_LIST, .type = of##_type, __VA_ARGS__)
#define BASE(of, name)           MEMBER(struct of, name, FIELD_BASE, FORM_ONE, .type = of##_type)
#define DEFAULTED .presence = PRESENCE_DEFAULTED
#define NULLABLE .presence = PRESENCE_NULLABLE
#define OPTIONAL .presence = PRESENCE_OPTIONAL
#define INTERNAL .presence = PRESENCE_INTERNAL

/* The first reading makes the types. */
#define CHOICES(name, PREFIX, ...) enum name { PREFIX##_NONE,
#define TERM(value, ...) value,
#define END_CHOICES(PREFIX) PREFIX##_COUNT };
#define RECORD(name, ...) struct name; struct name##_list LIST_OF(struct name *); struct name {
#define MEMBER(type, name, ...) type name;
#define PHRASE(name, ...) struct phrase name;
#define END_RECORD(name) };
#include DECLARATIONS
#undef CHOICES
#undef TERM
#undef END_CHOICES
#undef RECORD
#undef MEMBER
#undef PHRASE
#undef END_RECORD

/* The second makes their descriptions and functions. */
#define CHOICES(name_, PREFIX, ...)                                                                \
    static inline const struct choices *name_##_choices(void);                                     \
    static inline const struct term *name_##_term(enum name_ value)                                \
        { return &name_##_choices()->terms[value]; }                                               \
    static inline const char *name_##_name(enum name_ value) { return name_##_term(value)->name; } \
    static inline const char *name_##_word(enum name_ value)                                       \
        { return choice_word(name_##_choices(), value); }                                          \
    static inline enum name_ name_##_find(const char *name)                                        \
        { return choice_find(name_##_choices(), name); }                                           \
    static inline const struct choices *name_##_choices(void)                                      \
    {                                                                                              \
        static const struct choices described = {.name = #name_, .count = PREFIX##_COUNT,          \
            ##__VA_ARGS__, .terms = {{0},
#define TERM(value, name_, chinese_, ...) {.name = name_, .chinese = chinese_, __VA_ARGS__},
#define END_CHOICES(PREFIX) }}; return &described; }

#define RECORD(name_, ...)                                                                         \
    static inline const struct record_type *name_##_type(void)                                     \
    {                                                                                              \
        typedef struct name_ self;                                                                 \
        static const struct record_type described = {.name = #name_, .size = sizeof(self),         \
            ##__VA_ARGS__, .fields = {
#define MEMBER(type, name_, kind_, form_, ...)                                                     \
    {.name = #name_, .offset = offsetof(self, name_), .kind = kind_, .form = form_, __VA_ARGS__},
#define PHRASE(name_, ...)                                                                         \
    {.name = #name_, .offset = offsetof(self, name_.en), __VA_ARGS__},                             \
    {.name = #name_ "_zh", .offset = offsetof(self, name_.zh), __VA_ARGS__},
#define END_RECORD(name)                                                                           \
    {0}}}; return &described; }                                                                    \
    static inline struct name *name##_new(void) { return record_new(name##_type()); }              \
    static inline struct name *name##_copy(const struct name *record)                              \
        { return record_copy(name##_type(), record); }                                             \
    static inline void name##_free(struct name *record) { record_free(name##_type(), record); }    \
    static inline void name##_release(struct name **record) { name##_free(*record); }              \
    static inline cJSON *name##_to_json(const struct name *record)                                 \
        { return record_to_json(name##_type(), record); }                                          \
    static inline struct name *name##_from_json(const cJSON *object)                               \
        { return record_from_json(name##_type(), object); }                                        \
    static inline void name##_list_remove(struct name##_list *list, size_t index)                  \
    {                                                                                              \
        name##_free(list->items[index]);                                                           \
        memmove(list->items + index, list->items + index + 1,                                      \
                (--list->count - index) * sizeof(void *));                                         \
    }                                                                                              \
    static inline void name##_list_clear(struct name##_list *list)                                 \
    {                                                                                              \
        while (list->count > 0)                                                                    \
            name##_free(list->items[--list->count]);                                               \
        g_free(g_steal_pointer(&list->items));                                                     \
    }
#include DECLARATIONS
// clang-format on

#undef DECLARATIONS
#undef CHOICES
#undef TERM
#undef END_CHOICES
#undef RECORD
#undef MEMBER
#undef PHRASE
#undef END_RECORD
#undef TEXT
#undef TEXTS
#undef FLAG
#undef MAYBE_FLAG
#undef INTEGER
#undef MAYBE_INTEGER
#undef INTEGERS
#undef NUMBER
#undef MAYBE_NUMBER
#undef NUMBERS
#undef VALUE
#undef VALUES
#undef TIME
#undef MAYBE_TIME
#undef JSON
#undef CHOICE
#undef CHILD
#undef LIST
#undef BASE
#undef DEFAULTED
#undef NULLABLE
#undef OPTIONAL
#undef INTERNAL
