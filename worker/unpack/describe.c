#include "worker/unpack/describe.h"

#include <string.h>

#include "worker/code.h"
#include "worker/sources.h"

enum {
    NAME_COUNT_LIMIT = 256,
};

static const char SOC[] = "\\bAddConfig\\s*\\(\\s*\"([\\w-]{1,64})\"";

static bool contains(const cJSON *names, const char *name)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, names) {
        if (g_str_equal(item->valuestring, name))
            return true;
    }
    return false;
}

static void add_matches(cJSON *names, const char *pattern, const char *code)
{
    g_autoptr(GMatchInfo) match = code_search(pattern, code);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        if (cJSON_GetArraySize(names) < NAME_COUNT_LIMIT && !contains(names, name))
            cJSON_AddItemToArray(names, json_text(name));
    }
}

static int read_source(cJSON *found, const char *path, const char *relative, struct message *error)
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
        add_matches(json_member(found, "operators"), CODE_OPERATOR_PATTERN, code);
        add_matches(json_member(found, "socs"), SOC, code);
    }
    return 0;
}

cJSON *describe_project(const char *project, const GPtrArray *files, struct message *error)
{
    g_autoptr(cJSON) found = cJSON_CreateObject();
    const cJSON *operators = cJSON_AddArrayToObject(found, "operators");
    cJSON_AddArrayToObject(found, "socs");
    g_autofree char *prefix = g_strconcat(project, "/", NULL);
    for (unsigned i = 0; i < files->len; i++) {
        const char *path = files->pdata[i];
        const char *relative = g_str_has_prefix(path, prefix) ? path + strlen(prefix) : "";
        if (g_str_has_prefix(relative, "op_") && source_is_wanted(relative) &&
            read_source(found, path, relative, error) < 0)
            return NULL;
    }
    if (!operators->child) {
        MESSAGE_SET(error,
                    "No file in op_host registers an operator. After the operator's class, add a "
                    "line such as `OP_ADD(SinhCustom);`.",
                    "op_host 中没有文件注册算子。请在算子类之后加上 `OP_ADD(SinhCustom);` "
                    "这样的一行。");
        return NULL;
    }
    return g_steal_pointer(&found);
}
