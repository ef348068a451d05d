#include "worker/backend/npu/downloads.h"

#include <unistd.h>

#include "common/repository/kinds.h"
#include "worker/doctor/doctor_report.h"
#include "worker/job/job.h"

/* recipes/repositories/checkout.bash names it too. */
#define MOUNT_POINT "/opt/npupool-downloads"

int downloads_mount(struct toolkit *toolkit, const char *folder, struct message *error)
{
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return FAIL(error, "--downloads names %s, which is no folder.",
                    "--downloads 指定的 %s 不是文件夹。", folder);
    g_autofree char *path = g_canonicalize_filename(folder, NULL);
    job_add_mount(toolkit->mounts, g_intern_string(path), MOUNT_POINT, SANDBOX_READ_ONLY);
    return 0;
}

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
