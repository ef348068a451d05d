#include "worker/programs/unpack/describe.h"

#include <string.h>

#include "common/project/presets.h"
#include "common/protocol/problem.h"
#include "common/protocol/soc.h"
#include "worker/source/code.h"
#include "worker/source/sources.h"

enum {
    NAME_COUNT_LIMIT = 256,
    NAME_LIMIT_BYTES = 256,
};

static const char SOC[] = "\\bAddConfig\\s*\\(\\s*\"([\\w-]{1,64})\"";

static void add_matches(struct text_list *names, const char *pattern, const char *code)
{
    g_autoptr(GMatchInfo) match = code_search(pattern, code);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        if (names->count < NAME_COUNT_LIMIT && !text_list_has(*names, name))
            text_list_add(names, name);
    }
}

static int read_source(struct upload_facts *found, const char *path, const char *relative,
                       struct message *error)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return FAIL_INTERNAL(error, "cannot read %s", relative);
    if (g_str_has_prefix(text, "\xff\xfe") || g_str_has_prefix(text, "\xfe\xff"))
        return FAIL(error,
                    "%.400s is saved as UTF-16, which compilers cannot read. Save it as UTF-8.",
                    "%.400s 的编码是 UTF-16，编译器无法读取。请另存为 UTF-8。", relative);
    if (g_str_has_prefix(relative, "op_host/")) {
        g_autofree char *code = code_without_comments(text);
        add_matches(&found->operators, CODE_OPERATOR_PATTERN, code);
        add_matches(&found->socs, SOC, code);
    }
    return 0;
}

/* A starter says which problem it is for, since several may ask for one operator. */
static int read_marker(struct upload_facts *found, const char *project, struct message *error)
{
    g_autofree char *path = g_build_filename(project, PROBLEM_MARKER_FILE, NULL);
    g_autofree char *text = NULL;
    gsize length;
    if (!g_file_get_contents(path, &text, &length, NULL))
        return 0;
    cleanup_record(problem_marker) marker =
        record_parse(problem_marker_type(), text, length, PROBLEM_MARKER_FILE, error);
    if (!marker)
        return -1;
    if (!marker->problem || strlen(marker->problem) > NAME_LIMIT_BYTES)
        return FAIL(
            error,
            "%s should name a problem, as in {\"problem\": \"sinh\"}. Mend it, or delete it.",
            "%s 应指明题目，如 {\"problem\": \"sinh\"}。请修改或删除该文件。", PROBLEM_MARKER_FILE);
    text_set(&found->problem, marker->problem);
    return 0;
}

struct upload_facts *describe_project(const char *project, const GPtrArray *files,
                                      struct message *error)
{
    cleanup_record(upload_facts) found = upload_facts_new();
    g_autofree char *prefix = g_strconcat(project, "/", NULL);
    for (unsigned i = 0; i < files->len; i++) {
        const char *path = files->pdata[i];
        const char *relative = g_str_has_prefix(path, prefix) ? path + strlen(prefix) : "";
        if (g_str_has_prefix(relative, "op_") && source_is_wanted(relative) &&
            read_source(found, path, relative, error) < 0)
            return NULL;
    }
    if (found->operators.count == 0) {
        MESSAGE_SET(error,
                    "No file in op_host registers an operator. After the operator's class, add a "
                    "line such as `OP_ADD(SinhCustom);`.",
                    "op_host 中没有文件注册算子。请在算子类之后加上 `OP_ADD(SinhCustom);` "
                    "这样的一行。");
        return NULL;
    }
    return read_marker(found, project, error) < 0 ? NULL : g_steal_pointer(&found);
}

static bool names_family_of(GStrv units, const char *spelling)
{
    const struct soc *soc = soc_find(spelling);
    for (char **unit = units; soc && *unit; unit++) {
        const struct soc *named = soc_find(g_strstrip(*unit));
        if (named && named->family == soc->family)
            return true;
    }
    return false;
}

void describe_prefer_preset_socs(struct upload_facts *found, const char *project)
{
    g_autofree char *path = g_build_filename(project, PRESETS_FILE, NULL);
    struct message left_to_the_build;
    g_autoptr(cJSON) presets = json_read_file(path, &left_to_the_build);
    g_auto(GStrv) units = g_strsplit(presets_variable(presets, "ASCEND_COMPUTE_UNIT", ""), ";", -1);
    /* Those that the presets leave out go to the end, in their order. */
    struct text_list sorted = {0};
    for (int is_named = true; is_named >= false; is_named--)
        FOR_EACH (soc, found->socs)
            if (names_family_of(units, soc) == is_named)
                text_list_add(&sorted, soc);
    text_list_clear(&found->socs);
    found->socs = sorted;
}
