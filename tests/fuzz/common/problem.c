/* A problem folder's name, and then its files. */
#include "common/problem/parse.h"
#include "tests/fuzz/fuzz.h"

void fuzz(const char *text, size_t length)
{
    static const char *const NAMES[] = {"problem.json", "operator.json", "reference.py",
                                        "statement.md", "statement.zh.md"};
    g_autoptr(cJSON) files = cJSON_CreateObject();
    for (unsigned i = 0; i < G_N_ELEMENTS(NAMES); i++)
        json_set_text(files, NAMES[i], fuzz_part(text, length, i + 1));
    struct message error;
    record_free(problem_type(), problem_parse(text, files, &error));
}
