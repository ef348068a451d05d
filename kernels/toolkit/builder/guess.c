#include "kernels/toolkit/builder/guess.h"

#include <glob.h>

#include "common/dtype.h"
#include "kernels/toolkit/builder/definition.h"
#include "kernels/toolkit/source/names.h"
#include "kernels/toolkit/source/tokenizer.h"

/* These match what read_tokens returns. */
#define OPERATOR "\\bOP_ADD \\( (?<name>\\w+)"
#define TENSOR(method)                                                                             \
    "\\b" method " \\( \"(?<name>\\w+)\" [^;]*? DataType \\( \\{ (?:ge : : )?(?<type>\\w+)"
#define REGISTRATION "\\bREGISTER_TILING_DATA_CLASS \\( (?<name>\\w+) , (?<type>\\w+)"
#define CLASS_FORMAT "\\bBEGIN_TILING_DATA_DEF \\( %s \\) (.*?) END_TILING_DATA_DEF"
#define FIELD                                                                                      \
    "\\bTILING_DATA_FIELD_DEF\\w* \\( (?<type>\\w+) , (?:(?<count>\\d+) , )?(?<name>\\w+) \\)"

enum {
    FILE_LIMIT_BYTES = 256 << 10,
};

static void append_tokens(GString *code, const char *text)
{
    g_autoptr(GArray) tokens = tokenize(text);
    for (gssize i = 0; i < tokens->len; i++) {
        g_string_append_len(code, token_at(tokens, i)->start, (gssize)token_at(tokens, i)->length);
        g_string_append_c(code, ' ');
    }
}

/* Returns the tokens of the files at the top of op_host, each followed by one space. */
static char *read_tokens(void)
{
    GString *code = g_string_new(NULL);
    glob_t files;
    glob("op_host/*.{cpp,cc,cxx,h,hpp}", GLOB_BRACE, NULL, &files);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        g_autofree char *text = NULL;
        gsize length;
        if (g_file_get_contents(files.gl_pathv[i], &text, &length, NULL) &&
            length <= FILE_LIMIT_BYTES)
            append_tokens(code, text);
    }
    globfree(&files);
    return g_string_free(code, false);
}

static GMatchInfo *search(const char *pattern, const char *code)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    GMatchInfo *match = NULL;
    g_regex_match(regex, code, 0, &match);
    return match;
}

/* Returns an array with an object for each match. It has the match's name, and `fill` adds more. */
static cJSON *collect(const char *pattern, const char *code,
                      void (*fill)(cJSON *entry, const GMatchInfo *match))
{
    cJSON *entries = cJSON_CreateArray();
    g_autoptr(GMatchInfo) match = search(pattern, code);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch_named(match, "name");
        cJSON *entry = cJSON_CreateObject();
        json_set_text(entry, "name", name);
        fill(entry, match);
        cJSON_AddItemToArray(entries, entry);
    }
    return entries;
}

static void fill_field(cJSON *field, const GMatchInfo *match)
{
    g_autofree char *type = g_match_info_fetch_named(match, "type");
    g_autofree char *count = g_match_info_fetch_named(match, "count");
    const struct dtype_traits *scalar = dtype_find(g_str_equal(type, "int") ? "int32_t" : type);
    if (scalar)
        cJSON_AddNumberToObject(field, "dtype", scalar->dtype);
    else
        json_set_text(field, "class", type);
    cJSON_AddNumberToObject(field, "count", g_ascii_strtod(count, NULL));
}

static void fill_layout(cJSON *layout, const GMatchInfo *match)
{
    g_autofree char *type = g_match_info_fetch_named(match, "type");
    g_autofree char *escaped = g_regex_escape_string(type, -1);
    g_autofree char *pattern = g_strdup_printf(CLASS_FORMAT, escaped);
    g_autoptr(GMatchInfo) found = search(pattern, g_match_info_get_string(match));
    g_autofree char *body = g_match_info_matches(found) ? g_match_info_fetch(found, 1) : NULL;
    json_set_text(layout, "class", type);
    json_set(layout, "fields", collect(FIELD, body ? body : "", fill_field));
}

static void fill_tensor(cJSON *tensor, const GMatchInfo *match)
{
    g_autofree char *type = g_match_info_fetch_named(match, "type");
    const struct dtype_traits *traits = dtype_find(type);
    json_set(tensor, "dtypes", cJSON_CreateIntArray((int[]){traits ? (int)traits->dtype : -1}, 1));
    json_set(tensor, "formats", cJSON_CreateIntArray((int[]){DEFINITION_FORMAT_ND}, 1));
}

static void fill_operator(cJSON *definition, const GMatchInfo *match)
{
    g_autofree char *kernel = name_to_snake_case(json_string(definition, "name", ""));
    json_set_text(definition, "kernel_file", kernel);
    json_set_text(definition, "function", kernel);
    json_set(definition, "is_guess", cJSON_CreateTrue());
    const char *code = g_match_info_get_string(match);
    json_set(definition, "inputs", collect(TENSOR("Input"), code, fill_tensor));
    json_set(definition, "outputs", collect(TENSOR("Output"), code, fill_tensor));
}

void guess_definitions(struct build *build)
{
    g_autofree char *code = read_tokens();
    build->operators = collect(OPERATOR, code, fill_operator);
    build->registered = cJSON_CreateObject();
    json_set(build->registered, "layouts", collect(REGISTRATION, code, fill_layout));
}
