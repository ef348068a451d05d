/* An operator's definition, as msopgen takes it and as a built package lists it. */
#include "common/project/ops_info.h"
#include "kernels/toolkit/msopgen/declarations.h"
#include "tests/fuzz/fuzz.h"

void fuzz(const char *text, size_t length)
{
    struct message error;
    g_autoptr(cJSON) json = json_parse(text, length, "input", &error);
    record_free(operator_definition_type(), ops_info_find(json, "AddCustom"));
    if (!cJSON_IsArray(json) || !json->child)
        return;
    cleanup_record(operator_definition) definition = declarations_read(json->child);
    g_autoptr(GString) statements = g_string_new(NULL), parameters = g_string_new(NULL);
    declarations_print(definition, statements, parameters, &error);
}
