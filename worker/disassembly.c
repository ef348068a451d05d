#include "worker/disassembly.h"

#include <stdio.h>

#include "worker/code.h"

#define HEX "[0-9a-f]+"

/* Each alternative is one kind of line. */
static const char LINE[] =
    "(?m)^(?:"
    " +(?<table>INIT|FINI)_ARRAY(?<is_size>SZ)? +0x(?<value>" HEX ")|"
    "(?<slot>" HEX ") R_\\w+?(?<is_resolver>IRELATIVE)? +(?:\\*ABS\\*\\+0x(?<target>" HEX
    ")|(?<import>[^@\\n]+).*)|"
    "(?<address>" HEX ") <(?<function>.*)>:|"
    " +" HEX ":\\t(?:(?:call|bl)\\s+" HEX
    " <(?<callee>.*?)(?:@plt)?>|(?<trap>syscall|sysenter|int|svc)\\b.*)|"
    "(?<file>\\S.*):(?<line>\\d+)(?: \\(discriminator \\d+\\))?"
    ")$";

struct table {
    guint64 start, size;
};

struct parser {
    struct disassembly *result;
    const GPtrArray *sources;
    const GMatchInfo *match;
    struct table init, fini;
    struct code_place place;
    bool is_at_start; /* Of a function, whose place comes next. */
};

/* Returns the group's text, which the result owns, or NULL if it took no part in the match. */
static const char *group(const struct parser *parser, const char *name)
{
    g_autofree char *text = g_match_info_fetch_named(parser->match, name);
    return text && *text ? g_string_chunk_insert_const(parser->result->names, text) : NULL;
}

static guint64 hex_group(const struct parser *parser, const char *name)
{
    return g_ascii_strtoull(group(parser, name) ?: "", NULL, 16);
}

static struct code_function *current_function(const struct parser *parser)
{
    GArray *functions = parser->result->functions;
    return functions->len ? &g_array_index(functions, struct code_function, functions->len - 1)
                          : NULL;
}

static void take_table(struct parser *parser)
{
    struct table *table =
        g_str_equal(group(parser, "table"), "INIT") ? &parser->init : &parser->fini;
    *(group(parser, "is_size") ? &table->size : &table->start) = hex_group(parser, "value");
}

static bool holds(struct table table, guint64 slot)
{
    return slot >= table.start && slot - table.start < table.size;
}

static void take_relocation(struct parser *parser)
{
    guint64 slot = hex_group(parser, "slot"), target = hex_group(parser, "target");
    if (group(parser, "import"))
        g_ptr_array_add(parser->result->imports, (void *)group(parser, "import"));
    else if (group(parser, "is_resolver") || holds(parser->init, slot) || holds(parser->fini, slot))
        g_array_append_val(parser->result->load_entries, target);
}

static void take_function(struct parser *parser)
{
    struct code_function function = {group(parser, "function"), hex_group(parser, "address"), {0}};
    g_array_append_val(parser->result->functions, function);
    parser->place = function.place;
    parser->is_at_start = true;
}

static void take_place(struct parser *parser)
{
    parser->place = (struct code_place){sources_find(parser->sources, group(parser, "file")),
                                        g_ascii_strtoll(group(parser, "line"), NULL, 10)};
    if (parser->is_at_start)
        current_function(parser)->place = parser->place;
    parser->is_at_start = false;
}

static void take_call(struct parser *parser)
{
    const struct code_function *caller = current_function(parser);
    struct code_call call = {caller ? caller->name : "",
                             group(parser, "callee") ?: DISASSEMBLY_SYSTEM_CALL, parser->place};
    g_array_append_val(parser->result->calls, call);
}

struct disassembly *disassembly_parse(const char *listing, const GPtrArray *sources)
{
    struct disassembly *result = g_new(struct disassembly, 1);
    *result = (struct disassembly){
        .names = g_string_chunk_new(BUFSIZ),
        .imports = g_ptr_array_new(),
        .functions = g_array_new(false, false, sizeof(struct code_function)),
        .calls = g_array_new(false, false, sizeof(struct code_call)),
        .load_entries = g_array_new(false, false, sizeof(guint64)),
    };
    g_autoptr(GMatchInfo) match = code_search(LINE, listing);
    struct parser parser = {.result = result, .sources = sources, .match = match};
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        if (group(&parser, "file"))
            take_place(&parser);
        else if (group(&parser, "function"))
            take_function(&parser);
        else if (group(&parser, "slot"))
            take_relocation(&parser);
        else if (group(&parser, "table"))
            take_table(&parser);
        else
            take_call(&parser);
    }
    return result;
}

void disassembly_free(struct disassembly *disassembly)
{
    g_string_chunk_free(disassembly->names);
    g_ptr_array_unref(disassembly->imports);
    g_array_unref(disassembly->functions);
    g_array_unref(disassembly->calls);
    g_array_unref(disassembly->load_entries);
    g_free(disassembly);
}
