#include "client/command_line/invocation.h"

#include <math.h>
#include <string.h>

#include "common/record/check.h"

/* Takes out the options that may stand anywhere, even before the command's name. */
static GStrv take_global_options(struct invocation *invocation, char **words)
{
    g_autoptr(GStrvBuilder) rest = g_strv_builder_new();
    for (char **word = words; *word; word++) {
        if (g_str_equal(*word, "--")) {
            g_strv_builder_addv(rest, (const char **)word);
            break;
        }
        if (g_str_equal(*word, "--json"))
            invocation->wants_json = true;
        else if (g_str_equal(*word, "--help") || g_str_equal(*word, "-h") ||
                 (word == words && g_str_equal(*word, "help")))
            invocation->wants_help = true;
        else
            g_strv_builder_add(rest, *word);
    }
    return g_strv_builder_end(rest);
}

/* Returns the number of words that spell the command's name, or 0. */
static size_t match_name(const struct command *command, char **words)
{
    g_auto(GStrv) name = g_strsplit(command->name, " ", -1);
    size_t count = 0;
    for (; name[count]; count++)
        if (g_strcmp0(name[count], words[count]) != 0)
            return 0;
    return count;
}

static gboolean store_option(const char *spelling, const char *value, void *invocation,
                             GError **cause G_GNUC_UNUSED)
{
    GHashTable *options = ((struct invocation *)invocation)->options;
    const char *name = g_str_equal(spelling, "-o") ? "output" : spelling + strlen("--");
    g_hash_table_insert(options, g_strdup(name), g_strdup(value ?: ""));
    return TRUE;
}

static GOptionContext *make_parser(struct invocation *invocation)
{
    GOptionGroup *group = g_option_group_new("", "", "", invocation, NULL);
    g_autoptr(GPtrArray) options = command_options(invocation->command);
    for (unsigned i = 0; i < options->len; i++) {
        const struct option *option = options->pdata[i];
        /* As a file name, a value is passed on as typed, whatever the locale. */
        int flags = option->value_name ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG;
        char letter = g_str_equal(option->name, "output") ? 'o' : 0;
        GOptionEntry entries[] = {
            {option->name, letter, flags, G_OPTION_ARG_CALLBACK, store_option, NULL, NULL},
            G_OPTION_ENTRY_NULL,
        };
        g_option_group_add_entries(group, entries);
    }
    GOptionEntry remaining[] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &invocation->arguments, NULL, NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_option_group_add_entries(group, remaining);

    GOptionContext *parser = g_option_context_new(NULL);
    g_option_context_set_help_enabled(parser, FALSE);
    g_option_context_set_main_group(parser, group);
    return parser;
}

static int check_argument_count(const struct invocation *invocation, struct message *error)
{
    const struct command *command = invocation->command;
    g_auto(GStrv) expected = g_regex_split_simple(" (?:-- )?", command->arguments, 0, 0);
    unsigned given = g_strv_length(invocation->arguments);
    if (given >= g_strv_length(expected) && g_str_has_suffix(command->arguments, "..."))
        return 0;
    if (given > g_strv_length(expected))
        return FAIL_USAGE(error, "\"%s\" is one argument too many. See `npuctl help %s`.",
                          "多余的参数“%s”。请查看 `npuctl help %s`。",
                          invocation->arguments[g_strv_length(expected)], command->name);
    if (expected[given] && expected[given][0] != '[')
        return FAIL_USAGE(error, "%s is missing. Usage: npuctl %s %s",
                          "缺少参数 %s。用法：npuctl %s %s", expected[given], command->name,
                          command->arguments);
    return 0;
}

/* `words` start with the last word of the command's name, which GLib takes for the program's. */
static int parse_arguments(struct invocation *invocation, char **words, struct message *error)
{
    g_autoptr(GOptionContext) parser = make_parser(invocation);
    g_auto(GStrv) copy = g_strdupv(words);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(parser, &copy, &cause))
        return FAIL_USAGE(error, "%s. See `npuctl help %s`.",
                          "选项有误（%s）。请查看 `npuctl help %s`。", cause->message,
                          invocation->command->name);
    if (!invocation->arguments)
        invocation->arguments = g_new0(char *, 1);
    return check_argument_count(invocation, error);
}

int invocation_parse(struct invocation *invocation, const struct command *const *commands,
                     char **words, struct message *error)
{
    *invocation = (struct invocation){
        .options = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    g_auto(GStrv) rest = take_global_options(invocation, words);
    for (const struct command *const *command = commands; *command; command++) {
        size_t name_length = match_name(*command, rest);
        if (name_length == 0)
            continue;
        invocation->command = *command;
        return invocation->wants_help ? 0
                                      : parse_arguments(invocation, rest + name_length - 1, error);
    }
    invocation->arguments = g_steal_pointer(&rest);
    return 0;
}

void invocation_clear(struct invocation *invocation)
{
    g_clear_pointer(&invocation->arguments, g_strfreev);
    g_clear_pointer(&invocation->options, g_hash_table_unref);
}

const char *invocation_option(const struct invocation *invocation, const char *name)
{
    return g_hash_table_lookup(invocation->options, name);
}

int invocation_positive_number(const struct invocation *invocation, const char *name, double *value,
                               struct message *error)
{
    const char *text = invocation_option(invocation, name);
    if (!text)
        return 0;
    char *end;
    *value = g_ascii_strtod(text, &end);
    if (*end || !isfinite(*value) || *value <= 0)
        return FAIL_USAGE(error, "--%s takes a number above 0, not \"%s\".",
                          "--%s 的值应为正数，而不是“%s”。", name, text);
    return 0;
}

int invocation_time(const struct invocation *invocation, const char *name, enum day_edge edge,
                    int64_t *time_ms, struct message *error)
{
    const char *text = invocation_option(invocation, name);
    if (!text)
        return 0;
    const char *clock = edge == DAY_START ? "T00:00:00" : "T23:59:59";
    bool lacks_seconds = g_regex_match_simple("[T ]\\d\\d:\\d\\d$", text, 0, 0);
    g_autofree char *whole = g_strconcat(text,
                                         !strchr(text, ':') ? clock
                                         : lacks_seconds    ? ":00"
                                                            : "",
                                         NULL);
    g_autoptr(GTimeZone) zone = g_time_zone_new_local();
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(whole, zone);
    if (!time || g_date_time_to_unix(time) < 0)
        return FAIL_USAGE(
            error,
            "--%s takes a day such as 2030-07-31, or a time such as \"2030-07-31 18:00\", not \"%s\".",
            "--%s 的值应为 2030-07-31 这样的日期或“2030-07-31 18:00”这样的时间，而不是“%s”。", name,
            text);
    *time_ms = g_date_time_to_unix(time) * 1000 + g_date_time_get_microsecond(time) / 1000;
    return 0;
}

static int fill_member(const struct invocation *invocation, const struct field *field, void *record,
                       struct message *error)
{
    const char *name = command_option_name(field);
    const char *text = invocation_option(invocation, name);
    if (!text || field->kind == FIELD_TIME || field->kind == FIELD_JSON)
        return 0;
    if (field->kind == FIELD_FLAG)
        text = field->fallback ? "0" : "1";
    if (field->least > 0 && invocation_positive_number(invocation, name, &(double){0}, error) < 0)
        return -STATUS_USAGE;
    /* This is the refusal that the pool would send. */
    return field_from_text(field, record, field_parameter(field), text, error);
}

int invocation_fill_any(const struct invocation *invocation, const struct record_type *type,
                        void *record, struct message *error)
{
    FOR_EACH_FIELD (field, type) {
        int status = fill_member(invocation, field, record, error);
        if (status < 0)
            return status;
    }
    return 0;
}
