/* The texts of an unpacked project. */
#include <string.h>

#include "tests/fuzz/fuzz.h"
#include "worker/programs/inspect/inspect.h"
#include "worker/programs/unpack/describe.h"
#include "worker/programs/unpack/mend.h"
#include "worker/programs/unpack/parts.h"

void fuzz(const char *text, size_t length)
{
    static const char *const PATHS[] = {
        "tree/op_host/add.cpp",   "tree/op_kernel/add.cpp", "tree/op_kernel/CMakeLists.txt",
        "tree/CMakePresets.json", "tree/test/run.sh",       "tree/test/main.cpp"};
    for (unsigned i = 0; i < G_N_ELEMENTS(PATHS); i++)
        fuzz_write(PATHS[i], fuzz_part(text, length, i), strlen(fuzz_part(text, length, i)));
    g_autoptr(Survey) survey = survey_take("tree");
    mend_scripts(survey->files);
    G_GNUC_UNUSED cleanup_list(part) parts = parts_find(survey);
    struct message error;
    cleanup_record(upload_facts) facts = describe_project("tree", survey->files, &error);
    if (facts)
        describe_prefer_preset_socs(facts, "tree");
    record_free(inspection_type(), inspect_project("tree", true));
}
