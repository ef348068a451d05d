#include "worker/programs/unpack/mend.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "common/cleanup.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static const char *const DATA_FOLDERS[] = {"input", "output"};

static const char *skip_mark(const char *text)
{
    return g_str_has_prefix(text, BYTE_ORDER_MARK) ? text + strlen(BYTE_ORDER_MARK) : text;
}

static bool is_script(const char *path)
{
    char start[8] = "";
    g_autoptr(FILE) file = fopen(path, "rbe");
    return g_str_has_suffix(path, ".sh") || g_str_has_suffix(path, ".bash") ||
           (file && fgets(start, sizeof start, file) && g_str_has_prefix(skip_mark(start), "#!"));
}

static void mend_script(const char *path)
{
    g_autofree char *text = NULL;
    size_t length;
    /* An installer is a script with an archive at its end, whose bytes must stay. */
    if (g_file_get_contents(path, &text, &length, NULL) && strlen(text) == length) {
        g_auto(GStrv) lines = g_strsplit(skip_mark(text), "\r\n", -1);
        g_autofree char *joined = g_strjoinv("\n", lines);
        if (strlen(joined) != length)
            g_file_set_contents(path, joined, -1, NULL);
    }
    chmod(path, 0755);
}

/* The samples keep their data beside run.sh, and name the folders there or in scripts/. */
static void restore_data_folders(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_str_has_suffix(folder, "/scripts") && g_str_has_suffix(path, ".py"))
        *strrchr(folder, '/') = '\0';
    else if (!g_str_has_suffix(path, "/run.sh"))
        return;
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(DATA_FOLDERS); i++) {
        g_autofree char *use = g_strdup_printf("\\b%1$s/|/%1$s\\b", DATA_FOLDERS[i]);
        g_autofree char *making = g_strdup_printf("mkdir +(\\./)?%s\\b", DATA_FOLDERS[i]);
        g_autofree char *lost = g_build_filename(folder, DATA_FOLDERS[i], NULL);
        if (g_regex_match_simple(use, text, G_REGEX_RAW, 0) &&
            !g_regex_match_simple(making, text, G_REGEX_RAW, 0))
            mkdir(lost, 0755);
    }
}

void mend_scripts(const GPtrArray *files)
{
    for (unsigned i = 0; i < files->len; i++) {
        if (is_script(files->pdata[i]))
            mend_script(files->pdata[i]);
        restore_data_folders(files->pdata[i]);
    }
}
