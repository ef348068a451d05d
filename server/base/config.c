#include "server/base/config.h"

#include <gio/gio.h>
#include <ini.h>
#include <string.h>

#include "common/number.h"
#include "common/protocol/route.h"
#include "server/base/listener.h"
#include "server/store/ledger.h"

struct setting {
    const char *section;
    const char *key;
    size_t offset;
    enum {
        PATH,
        ADDRESS,
        ORIGIN,
        NETWORKS,
        NUMBER,
    } type;
    struct number_range range;
};

static const char SUMMARY[] =
    "Serves a pool that grades Ascend C operators.\n\n"
    "  npud --data DIR                  Serve\n"
    "  npud --data DIR check            Audit the database, the ledger and the files\n"
    "  npud --data DIR backup FOLDER    Copy the pool, even while it serves, to a new folder\n"
    "  npud --data DIR restore FOLDER   Fill a new DIR from that backup\n"
    "  npud openapi                     Print the description of the API";

#define FIELD(name) offsetof(struct config, name)

static const struct setting SETTINGS[] = {
    {"server", "data", FIELD(data), .type = PATH},
    {"server", "listen", FIELD(listen), .type = ADDRESS},
    {"server", "local_workers", FIELD(local_workers), NUMBER, {0, 256, true}},
    {"server", "drain_seconds", FIELD(drain_s), NUMBER, {0, 86400, false}},
    {"server", "min_free_mib", FIELD(min_free_mib), NUMBER, {0, 1e9, false}},
    {"server", "tls_certificate", FIELD(tls_certificate), .type = PATH},
    {"server", "tls_key", FIELD(tls_key), .type = PATH},
    {"server", "public_url", FIELD(public_url), .type = ORIGIN},
    {"server", "trusted_proxies", FIELD(trusted_proxies), .type = NETWORKS},
    {"server", "max_connections", FIELD(max_connections), NUMBER, {64, 1e6, true}},
    {"server", "max_requests_per_user", FIELD(max_requests_per_user), NUMBER, {1, 1e6, true}},
    {"server", "idle_seconds", FIELD(idle_s), NUMBER, {1, 3600, true}},
    {"server", "session_hours", FIELD(session_hours), NUMBER, {0.0001, 365 * 24, false}},
    {"jobs", "time_limit_seconds", FIELD(default_time_limit_s), NUMBER, {0.1, 86400, false}},
    {"jobs", "max_time_limit_seconds", FIELD(max_time_limit_s), NUMBER, {0.1, 86400, false}},
    {"jobs", "max_unfinished_per_user", FIELD(max_unfinished_jobs), NUMBER, {1, 1e6, true}},
    {"jobs", "max_running_per_user", FIELD(max_running_jobs), NUMBER, {1, 1e6, true}},
    {"jobs", "use_half_life_hours", FIELD(half_life_hours), NUMBER, {1e-4, 1e5, false}},
    {"jobs", "lease_seconds", FIELD(lease_s), NUMBER, {1, 3600, false}},
    {"card_hours", "new_user", FIELD(new_user_hours), NUMBER, {0, LEDGER_MAX_GRANT_HOURS, false}},
    {"card_hours", "cpu_rate", FIELD(cpu_rate), NUMBER, {0, 1000, false}},
    {"card_hours", "npu_rate", FIELD(npu_rate), NUMBER, {0, 1000, false}},
    {"storage", "user_mib", FIELD(user_mib), NUMBER, {0, 1e9, false}},
    {"retention", "upload_days", FIELD(upload_days), NUMBER, {0, 1e5, false}},
    {"retention", "artifact_days", FIELD(artifact_days), NUMBER, {0, 1e5, false}},
    {"retention", "workspace_job_days", FIELD(workspace_job_days), NUMBER, {0, 1e5, false}},
    {"retention", "invalid_upload_days", FIELD(invalid_upload_days), NUMBER, {0, 1e5, false}},
};

static const struct config DEFAULTS = {
    .drain_s = 20,
    .min_free_mib = 64,
    .max_connections = 16384,
    .max_requests_per_user = 1024,
    .idle_s = 60,
    .session_hours = 7 * 24,
    .default_time_limit_s = ROUTE_DEFAULT_TIME_LIMIT_S,
    .max_time_limit_s = 600,
    .user_mib = 512,
    .workspace_job_days = 7,
    .invalid_upload_days = 1,
    .max_unfinished_jobs = 1000,
    .max_running_jobs = 16,
    .half_life_hours = 24,
    .lease_s = 30,
    .new_user_hours = 100,
    .cpu_rate = 0.1,
    .npu_rate = 1,
};

/* One pass over a file. libinih does not tell its handler the line, so the reader counts. */
struct reading {
    struct config *config;
    const char *folder;
    char **lines;
    int line_number;
    int set_on_line[G_N_ELEMENTS(SETTINGS)];
    int failed_line;
    struct message cause;
};

static const struct setting *find_setting(const char *section, const char *key,
                                          struct message *error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (const struct setting *row = SETTINGS; row < SETTINGS + G_N_ELEMENTS(SETTINGS); row++) {
        if (g_ascii_strcasecmp(row->section, section) == 0 &&
            g_ascii_strcasecmp(row->key, key) == 0)
            return row;
        if (row == SETTINGS || strcmp(row->section, row[-1].section) != 0)
            g_string_append_printf(known, " [%s]", row->section);
        g_string_append_printf(known, " %s", row->key);
    }
    MESSAGE_SET(error, "there is no setting \"%s\" under [%s]. The settings are:%s.",
                "没有“%s”这项设置（位于 [%s]）。可用的设置：%s。", key, section, known->str);
    return NULL;
}

static int check_origin(const char *name, const char *value, struct message *error)
{
    if (g_regex_match_simple("\\Ahttps?://([\\w.-]+|\\[[0-9a-fA-F:.]+\\])(:\\d+)?/?\\z", value,
                             G_REGEX_RAW, 0))
        return 0;
    return FAIL(error, "%s must be like https://npu.example.edu, with no path, not \"%s\".",
                "%s 应形如 https://npu.example.edu 且不含路径，而不是“%s”。", name, value);
}

static GPtrArray *parse_networks(const char *list, struct message *error)
{
    g_autoptr(GPtrArray) networks = g_ptr_array_new_with_free_func(g_object_unref);
    g_auto(GStrv) words = g_regex_split_simple("(?:[ \t,]|，)+", list, G_REGEX_RAW, 0);
    for (char **word = words; *word; word++) {
        if (!**word)
            continue;
        GInetAddressMask *network = g_inet_address_mask_new_from_string(*word, NULL);
        if (!network) {
            MESSAGE_SET(error, "\"%s\" is not an address or a network such as 10.0.0.0/8.",
                        "“%s”不是地址或网段，应形如 10.0.0.0/8。", *word);
            return NULL;
        }
        g_ptr_array_add(networks, network);
    }
    return g_steal_pointer(&networks);
}

/* A relative path starts from `base`, or from the working folder if that is NULL. */
static int apply(struct config *config, const struct setting *setting, const char *name,
                 const char *value, const char *base, struct message *error)
{
    void *field = (char *)config + setting->offset;
    if (setting->type == NUMBER)
        return number_parse(name, value, setting->range, field, error);
    if (!*value)
        return FAIL(error, "%s needs a value.", "%s 需要一个值。", name);
    if (setting->type == ADDRESS && listener_check_address(value, error) < 0)
        return -1;
    if (setting->type == ORIGIN && check_origin(name, value, error) < 0)
        return -1;
    if (setting->type == NETWORKS) {
        GPtrArray **networks = field;
        *networks = parse_networks(value, error);
        return *networks ? 0 : -1;
    }
    char **text = field;
    g_free(*text);
    *text = setting->type == PATH ? g_canonicalize_filename(value, base) : g_strdup(value);
    return 0;
}

static char *read_line(char *buffer, int capacity, void *context)
{
    struct reading *reading = context;
    const char *line = reading->lines[reading->line_number];
    if (!line || reading->failed_line)
        return NULL;
    reading->line_number++;
    g_strlcpy(buffer, line, capacity);
    return buffer;
}

static char *unquote(const char *value)
{
    size_t length = strlen(value);
    bool quoted = length >= 2 && strchr("\"'", value[0]) && value[length - 1] == value[0];
    return quoted ? g_strndup(value + 1, length - 2) : g_strdup(value);
}

static int apply_line(struct reading *reading, const char *section, const char *key,
                      const char *value, struct message *error)
{
    const struct setting *setting = find_setting(section, key, error);
    if (!setting)
        return -1;
    int *set_on_line = &reading->set_on_line[setting - SETTINGS];
    if (*set_on_line)
        return FAIL(error, "%s is already set on line %d.", "%s 已在第 %d 行设置过。", key,
                    *set_on_line);
    *set_on_line = reading->line_number;
    g_autofree char *bare = unquote(value);
    return apply(reading->config, setting, key, bare, reading->folder, error);
}

static int on_pair(void *context, const char *section, const char *key, const char *value)
{
    struct reading *reading = context;
    if (apply_line(reading, section, key, value, &reading->cause) < 0)
        reading->failed_line = reading->line_number;
    return !reading->failed_line;
}

/* A default that the file does not set gives way to a lower maximum. Returns the faulty line. */
static int reconcile_time_limits(struct reading *reading)
{
    struct config *config = reading->config;
    if (config->default_time_limit_s <= config->max_time_limit_s)
        return 0;
    config->default_time_limit_s = config->max_time_limit_s;
    const struct setting *setting = find_setting("jobs", "time_limit_seconds", &reading->cause);
    reading->failed_line = reading->set_on_line[setting - SETTINGS];
    MESSAGE_SET(&reading->cause, "time_limit_seconds is above max_time_limit_seconds, %.10g.",
                "time_limit_seconds 大于 max_time_limit_seconds（%.10g）。",
                config->max_time_limit_s);
    return reading->failed_line;
}

/* Indented keys are keys, and no line is too long for the buffer. */
static void configure_parser(size_t file_length)
{
    static char comment_marks[] = ";#";
    ini_inline_comment_prefixes = comment_marks;
    ini_allow_multiline = false;
    ini_use_stack = false;
    ini_initial_alloc = ini_max_line = (int)file_length + 1;
}

/* Text that is pasted from a web page or typed in Chinese has spaces of other kinds. */
static char **split_lines(const char *text)
{
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "\u00a0", " ", 0);
    g_string_replace(plain, "\u3000", " ", 0);
    return g_regex_split_simple("\r\n|\r|\n", plain->str, G_REGEX_RAW, 0);
}

static int read_file(struct config *config, const char *path, struct message *error)
{
    g_autofree char *text = NULL;
    gsize length;
    g_autoptr(GError) cause = NULL;
    if (!g_file_get_contents(path, &text, &length, &cause))
        return FAIL_INTERNAL(error, "%s", cause->message);
    if (strlen(text) != length)
        return FAIL(error, "%s is not UTF-8 text. Save it as UTF-8.",
                    "%s 不是 UTF-8 文本。请以 UTF-8 编码保存。", path);

    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    g_auto(GStrv) lines = split_lines(text);
    struct reading reading = {.config = config, .folder = folder, .lines = lines};
    configure_parser(length);
    int line = ini_parse_stream(read_line, &reading, on_pair, &reading);
    if (line == 0)
        line = reconcile_time_limits(&reading);
    if (line == 0)
        return 0;
    if (line != reading.failed_line)
        MESSAGE_SET(&reading.cause, "expected [section] or key = value.",
                    "应为 [节名] 或 键 = 值。");
    message_format(error->en, "%s, line %d: %s", path, line, reading.cause.en);
    message_format(error->zh, "%s 第 %d 行：%s", path, line, reading.cause.zh);
    return -1;
}

static int apply_option(struct config *config, const char *key, const char *option,
                        const char *value, struct message *error)
{
    const struct setting *setting = find_setting("server", key, error);
    if (!setting)
        return -1;
    return value ? apply(config, setting, option, value, NULL, error) : 0;
}

static int read_command(struct config *config, int count, char **words, struct message *error)
{
    if (count == 1 && g_str_equal(words[0], "check")) {
        config->command = COMMAND_CHECK;
    } else if (count == 1 && g_str_equal(words[0], "openapi")) {
        config->command = COMMAND_OPENAPI;
    } else if (count == 2 && *words[1] &&
               (g_str_equal(words[0], "backup") || g_str_equal(words[0], "restore"))) {
        config->command = g_str_equal(words[0], "backup") ? COMMAND_BACKUP : COMMAND_RESTORE;
        config->backup = g_canonicalize_filename(words[1], NULL);
    } else if (count > 0) {
        return FAIL(error,
                    "The commands are check, backup FOLDER and restore FOLDER. See npud --help.",
                    "可用的命令有 check、backup 文件夹、restore 文件夹。请参阅 npud --help。");
    }
    return 0;
}

static int read_arguments(struct config *config, int argc, char **argv, struct message *error)
{
    g_autofree char *data = NULL, *listen = NULL, *workers = NULL, *file = NULL;
    const GOptionEntry entries[] = {
        {"data", 0, 0, G_OPTION_ARG_FILENAME, &data, "Keep the pool's state in DIR", "DIR"},
        {"listen", 0, 0, G_OPTION_ARG_FILENAME, &listen,
         "Listen here (127.0.0.1:8080); port 0 picks a free one", "HOST:PORT"},
        {"local-workers", 0, 0, G_OPTION_ARG_FILENAME, &workers,
         "Run N CPU-model job slots on this machine (0)", "N"},
        {"config", 0, 0, G_OPTION_ARG_FILENAME, &file, "Read settings from an INI file", "FILE"},
        {"check-config", 0, 0, G_OPTION_ARG_NONE, &config->only_check,
         "Print the settings in force, and do not serve", NULL},
        {0},
    };
    g_autoptr(GOptionContext) parser = g_option_context_new("[COMMAND]");
    g_option_context_set_summary(parser, SUMMARY);
    g_option_context_add_main_entries(parser, entries, NULL);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse(parser, &argc, &argv, &cause))
        return FAIL_INTERNAL(error, "%s. See npud --help.", cause->message);
    if (read_command(config, argc - 1, argv + 1, error) < 0 ||
        (file && read_file(config, file, error) < 0) ||
        apply_option(config, "data", "--data", data, error) < 0 ||
        apply_option(config, "listen", "--listen", listen, error) < 0)
        return -1;
    return apply_option(config, "local_workers", "--local-workers", workers, error);
}

int config_load(struct config *config, int argc, char **argv, struct message *error)
{
    *config = DEFAULTS;
    config->listen = g_strdup("127.0.0.1:8080");
    if (read_arguments(config, argc, argv, error) < 0)
        return -1;
    if (!config->data && config->command != COMMAND_OPENAPI)
        return FAIL(error, "Name the folder for the pool's state with --data DIR.",
                    "请用 --data DIR 指定保存数据的文件夹。");
    if (!config->tls_certificate != !config->tls_key)
        return FAIL(error, "tls_certificate and tls_key must be set together.",
                    "tls_certificate 和 tls_key 必须同时设置。");
    return 0;
}

static void print_networks(const GPtrArray *networks)
{
    for (unsigned i = 0; networks && i < networks->len; i++) {
        g_autofree char *network = g_inet_address_mask_to_string(networks->pdata[i]);
        printf("%s%s", i ? ", " : "", network);
    }
}

void config_print(const struct config *config)
{
    for (const struct setting *row = SETTINGS; row < SETTINGS + G_N_ELEMENTS(SETTINGS); row++) {
        const void *field = (const char *)config + row->offset;
        if (row == SETTINGS || strcmp(row->section, row[-1].section) != 0)
            printf("[%s]\n", row->section);
        printf("%s = ", row->key);
        if (row->type == NUMBER)
            printf("%.10g", *(const double *)field);
        else if (row->type == NETWORKS)
            print_networks(*(GPtrArray *const *)field);
        else
            fputs(*(char *const *)field ?: "", stdout);
        putchar('\n');
    }
}

void config_clear(struct config *config)
{
    g_clear_pointer(&config->backup, g_free);
    g_clear_pointer(&config->data, g_free);
    g_clear_pointer(&config->listen, g_free);
    g_clear_pointer(&config->tls_certificate, g_free);
    g_clear_pointer(&config->tls_key, g_free);
    g_clear_pointer(&config->public_url, g_free);
    g_clear_pointer(&config->trusted_proxies, g_ptr_array_unref);
}
