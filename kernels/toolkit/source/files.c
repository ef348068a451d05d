#include "kernels/toolkit/source/files.h"

#include <errno.h>
#include <unistd.h>

#include "common/prefix.h"

int file_make_folders(const char *path, struct message *error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) < 0)
        return FAIL_ERRNO(error, "cannot make %s", folder);
    return 0;
}

int file_write(const char *path, const char *text, int mode, struct message *error)
{
    /* GLib 2.74 would leave the end of a longer file in place. */
    if (truncate(path, 0) < 0 && errno != ENOENT)
        return FAIL_ERRNO(error, "cannot write %s", path);
    if (file_make_folders(path, error) < 0)
        return -1;
    g_autoptr(GError) failure = NULL;
    if (!g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, mode, &failure))
        return FAIL_INTERNAL(error, "%s", failure->message);
    return 0;
}

char *file_read(const char *path, struct message *error)
{
    char *text = NULL;
    g_autoptr(GError) failure = NULL;
    if (!g_file_get_contents(path, &text, NULL, &failure))
        message_set_english(error, "%s", failure->message);
    return text;
}

char *template_fill(const char *name, const char *const *replacements, struct message *error)
{
    g_autofree char *share = prefix_path("share");
    g_autofree char *path = g_build_filename(share, name, NULL);
    g_autofree char *template = file_read(path, error);
    if (!template)
        return NULL;
    GString *text = g_string_new(template);
    for (; *replacements; replacements += 2) {
        g_autofree char *marker = g_strdup_printf("@%s@", replacements[0]);
        g_string_replace(text, marker, replacements[1], 0);
    }
    return g_string_free(text, false);
}
