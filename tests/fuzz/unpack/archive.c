/* An upload in any format. */
#include <locale.h>

#include "sandbox/tree.h"
#include "tests/fuzz/fuzz.h"
#include "worker/programs/unpack/extract.h"

void fuzz(const char *text, size_t length)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    fuzz_write("upload", text, length);
    g_autoptr(GPtrArray) links = g_ptr_array_new_with_free_func(g_free);
    struct message error;
    extract_archive(&(struct extraction){.skipped_links = links}, "upload", "tree", &error);
    tree_remove("tree");
}
