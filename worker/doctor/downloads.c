#include "worker/doctor/downloads.h"

#include <unistd.h>

#include "common/repository/kinds.h"
#include "worker/doctor/doctor_report.h"

static bool is_staged(const char *folder, const char *name)
{
    const char *inside = g_str_has_suffix(name, ".git") ? "HEAD" : NULL;
    g_autofree char *path = folder ? g_build_filename(folder, name, inside, NULL) : NULL;
    return path && access(path, R_OK) == 0;
}

/* A pool that teaches no repository needs none of this, so a gap only warns. */
void downloads_check(const char *folder)
{
    for (const struct repository_kind *kind = REPOSITORY_KINDS; kind->name; kind++) {
        g_autoptr(GString) missing = g_string_new(NULL);
        for (const char *const *name = kind->downloads; name && *name; name++)
            if (!is_staged(folder, *name))
                g_string_append_printf(missing, "%s%s", missing->len ? ", " : "", *name);
        struct message detail;
        if (missing->len > 0)
            MESSAGE_SET(&detail, "its build.sh cannot run until the folder of --downloads holds %s",
                        "需要在 --downloads 指定的文件夹中放入 %s，其 build.sh 才能运行",
                        missing->str);
        else
            MESSAGE_SET(&detail, "its downloads are staged in %s", "所需下载已放入 %s", folder);
        doctor_report(missing->len > 0 ? DOUBTFUL : HEALTHY, kind->name, &detail);
    }
}
