#include "kernels/toolkit/builder/scalar_rules.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "kernels/toolkit/builder/build.h"
#include "kernels/toolkit/builder/command.h"

#define DUMP_SUFFIX ".ssa"

/* A statement of the user's that converts or computes, such as `[k.cpp:4:8] _3 = (float) n_7(D);`.
 */
#define STATEMENT_PATTERN                                                                          \
    "^  \\[(?<file>[^:]*op_kernel/[^:]+):(?<line>\\d+):\\d+\\] (?<result>[\\w.]+) = "              \
    "(?:\\((?<type>[\\w ]+)\\) (?<source>[\\w.]+)|\\S+ [-+*/] \\S+$)"
/* A local variable or a parameter. */
#define DECLARATION_PATTERN "(?:^  |[(,] ?)(?:const )?(?<type>\\w[\\w ]*) (?<name>[\\w.]+)(?=[;,)])"

struct scan {
    GRegex *statement, *declaration, *unsigned_type;
    GHashTable *warned; /* The places already named. */
};

void scalar_rules_ask_for_dump(GPtrArray *command, const char *source)
{
    g_autofree char *option = g_strconcat("-fdump-tree-ssa-lineno=", source, DUMP_SUFFIX, NULL);
    command_append(command, option, NULL);
}

void scalar_rules_discard_dump(const char *source)
{
    g_autofree char *path = g_strconcat(source, DUMP_SUFFIX, NULL);
    unlink(path);
}

/* Maps the function's variables to their types. */
static GHashTable *read_types(const struct scan *scan, const char *function)
{
    GHashTable *types = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *head =
        g_strndup(function, (strstr(function, "\n  <bb ") ?: function) - function);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(scan->declaration, head, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_hash_table_insert(types, g_match_info_fetch_named(match, "name"),
                            g_match_info_fetch_named(match, "type"));
    return types;
}

/* A variable is declared by its own name, and used with a version number after it. */
static const char *type_of(GHashTable *types, const char *value)
{
    g_autofree char *name = g_strndup(value, (strrchr(value, '_') ?: value) - value);
    const char *type = g_hash_table_lookup(types, value) ?: g_hash_table_lookup(types, name);
    return type ? type : "";
}

static bool are_unsigned_and_float(const struct scan *scan, const char *one, const char *other)
{
    return g_str_equal(other, "float") && g_regex_match(scan->unsigned_type, one, 0, NULL);
}

static bool explain(struct message *reason, const struct scan *scan, GHashTable *types,
                    const GMatchInfo *match)
{
    g_autofree char *result = g_match_info_fetch_named(match, "result");
    g_autofree char *type = g_match_info_fetch_named(match, "type");
    g_autofree char *source = g_match_info_fetch_named(match, "source");
    bool converts = type && *type;
    if (converts && (are_unsigned_and_float(scan, type, type_of(types, source)) ||
                     are_unsigned_and_float(scan, type_of(types, source), type)))
        MESSAGE_SET(
            reason,
            "Learners report that the card's compiler refuses to convert between unsigned "
            "integers and float. Go through int32_t.",
            "据反馈，卡上的编译器不支持无符号整数与 float 之间的转换。请先转换为 int32_t。");
    else if (!converts && g_str_equal(type_of(types, result), "double"))
        MESSAGE_SET(reason,
                    "Learners report that the card's compiler refuses arithmetic in double. Use "
                    "float, and write constants as 0.5f.",
                    "据反馈，卡上的编译器不支持 double 运算。请改用 float，常量写成 0.5f 的形式。");
    else
        return false;
    return true;
}

static void scan_function(const struct scan *scan, const char *function)
{
    if (!strstr(function, "float") && !strstr(function, "double"))
        return;
    g_autoptr(GHashTable) types = read_types(scan, function);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(scan->statement, function, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        struct message reason;
        if (!explain(&reason, scan, types, match))
            continue;
        g_autofree char *file = g_match_info_fetch_named(match, "file");
        g_autofree char *line = g_match_info_fetch_named(match, "line");
        g_autoptr(cJSON) place = build_place(file, (int)strtol(line, NULL, 10));
        if (g_hash_table_add(scan->warned, json_print(place)))
            build_print_diagnostic(place, "warning", &reason);
    }
}

void scalar_rules_warn(void)
{
    const GRegexCompileFlags flags = G_REGEX_MULTILINE | G_REGEX_RAW;
    g_autoptr(GRegex) statement = g_regex_new(STATEMENT_PATTERN, flags, 0, NULL);
    g_autoptr(GRegex) declaration = g_regex_new(DECLARATION_PATTERN, flags, 0, NULL);
    g_autoptr(GRegex) unsigned_type = g_regex_new("unsigned|^uint\\d+_t$|^size_t$", flags, 0, NULL);
    g_autoptr(GHashTable) warned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    glob_t dumps;
    glob(BUILD_FOLDER "/generated/*" DUMP_SUFFIX, 0, NULL, &dumps);
    for (size_t i = 0; i < dumps.gl_pathc; i++) {
        g_autofree char *text = NULL;
        if (!g_file_get_contents(dumps.gl_pathv[i], &text, NULL, NULL))
            continue;
        g_auto(GStrv) functions = g_strsplit(text, "\n;; Function ", -1);
        for (char **function = functions; *function; function++)
            scan_function(&(struct scan){statement, declaration, unsigned_type, warned}, *function);
    }
    globfree(&dumps);
}
