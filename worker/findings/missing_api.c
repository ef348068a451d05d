#include "worker/findings/missing_api.h"

#include <string.h>

#include "worker/source/code.h"

#define GLOBAL_SCOPE "::"
#define HEADERS "#include"

/* Each captures `name`, and `scope` if the code qualified it. g++ and clang word them differently.
 */
static const char *const UNKNOWN_NAMES[] = {
    "^no (?:member|type|template|namespace) named '(?<name>\\w+)'"
    "(?: in (?:namespace )?'(?<scope>[^']+))?",
    "^(?:use of undeclared identifier|unknown type name) '(?<name>\\w+)'",
    "^'(?:(?<scope>[^']+)::|::)?(?<name>\\w+)' (?:was not|has not been) declared(?! in ')",
    "^'(?<name>\\w+)' (?:is not a member of|has not been declared in|in(?: namespace)?) "
    "'(?<scope>[^']+)",
    "^'(?<name>\\w+)' (?:does not name a|is not a namespace-name)",
    "^there are no arguments to '(?<name>\\w+)' that depend",
    "'(?<scope>[^']+)'}? has no member named '(?<name>\\w+)'",
};

static const char UNKNOWN_HEADER[] = "^(?|'([^']+)' file not found|(\\S+): No such file)";

static char *capture(const char *pattern, const char *text)
{
    g_autoptr(GMatchInfo) match = code_search(pattern, text);
    return g_match_info_matches(match) ? g_match_info_fetch(match, 1) : NULL;
}

/* Returns the scopes that hold the name. Each line of the list is a scope, and then names. */
static GStrv scopes_of(const char *list, const char *name)
{
    g_autoptr(GStrvBuilder) scopes = g_strv_builder_new();
    g_autofree char *word = g_strconcat(" ", name, NULL);
    for (const char *at = strstr(list, word); at; at = strstr(at + 1, word)) {
        if (!strchr(" \n", at[strlen(word)]))
            continue;
        const char *newline = memrchr(list, '\n', at - list);
        const char *line = newline ? newline + 1 : list;
        g_autofree char *scope = g_strndup(line, strcspn(line, " "));
        g_strv_builder_add(scopes, scope);
    }
    return g_strv_builder_end(scopes);
}

static bool is_listed(const char *list, const char *scope, const char *name)
{
    g_auto(GStrv) scopes = scopes_of(list, name);
    return g_strv_contains((const char *const *)scopes, scope);
}

/* An entry that ends in a slash stands for every header of that folder. */
static bool lacks_header(const char *list, const char *header)
{
    g_autofree char *folder = g_strndup(header, strcspn(header, "/") + 1);
    return is_listed(list, HEADERS, header) || is_listed(list, HEADERS, folder);
}

static bool opens_namespace(const GPtrArray *sources, const char *scope)
{
    /* `matmul` is another name for AscendC. */
    g_autofree char *pattern = g_strdup_printf("\\bnamespace\\s+(?:\\w*::)*(%s%s)\\s*[;{]", scope,
                                               g_str_equal(scope, "AscendC") ? "|matmul" : "");
    for (guint i = 0; i < sources->len; i++)
        if (g_regex_match_simple(pattern, source_text(sources->pdata[i]), G_REGEX_RAW, 0))
            return true;
    return false;
}

/* A call finds a function of AscendC through its tensors. */
static bool is_called_with_arguments(const char *name, const char *code)
{
    g_autofree char *pattern = g_strdup_printf("\\b%s\\s*(<[^;]*>)?\\s*\\((?!\\s*\\))", name);
    return g_regex_match_simple(pattern, code, G_REGEX_RAW, 0);
}

/* With CANN, would the bare name have been found? */
static bool lacks_bare_name(const char *list, const char *name, const struct diagnostic *diagnostic,
                            const GPtrArray *sources)
{
    g_auto(GStrv) scopes = scopes_of(list, name);
    for (char **scope = scopes; *scope; scope++)
        if (g_str_equal(*scope, GLOBAL_SCOPE) || opens_namespace(sources, *scope) ||
            (g_str_equal(*scope, "AscendC") && is_called_with_arguments(name, diagnostic->code)))
            return true;
    return false;
}

/* The list knows a namespace, class or enumeration by its last name. */
static bool lacks_member(const char *list, const char *scope, const char *name)
{
    g_autofree char *plain = g_strndup(scope, strcspn(scope, "<"));
    const char *colon = strrchr(plain, ':');
    if (colon)
        return is_listed(list, colon + 1, name);
    return is_listed(list, g_str_equal(plain, "matmul") ? "AscendC" : plain, name);
}

static char *find_name(const char *list, const struct diagnostic *diagnostic,
                       const GPtrArray *sources)
{
    /* clang leaves the name out of this one. */
    bool is_nameless = g_str_equal(diagnostic->text, "expected namespace name");
    for (size_t i = 0; i < G_N_ELEMENTS(UNKNOWN_NAMES); i++) {
        g_autoptr(GMatchInfo) match =
            is_nameless ? code_search("(?:(?<scope>\\w+)::)?(?<name>\\w+)\\s*;", diagnostic->code)
                        : code_search(UNKNOWN_NAMES[i], diagnostic->text);
        if (!g_match_info_matches(match))
            continue;
        g_autofree char *name = g_match_info_fetch_named(match, "name");
        g_autofree char *scope = g_match_info_fetch_named(match, "scope");
        bool is_lacking = scope && *scope ? lacks_member(list, scope, name)
                                          : lacks_bare_name(list, name, diagnostic, sources);
        return is_lacking ? g_steal_pointer(&name) : NULL;
    }
    return NULL;
}

char *missing_api_find(const char *list, const struct diagnostic *diagnostic,
                       const GPtrArray *sources)
{
    char *named = capture("^" DIAGNOSTIC_UNSUPPORTED "'([^']+)'$", diagnostic->text);
    if (named || !list)
        return named;
    g_autofree char *header = capture(UNKNOWN_HEADER, diagnostic->text);
    if (header)
        return lacks_header(list, header) ? g_steal_pointer(&header) : NULL;
    return find_name(list, diagnostic, sources);
}
