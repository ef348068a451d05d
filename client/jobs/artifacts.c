#include "client/jobs/artifacts.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "client/command_line/command.h"
#include "client/projects/paths.h"
#include "common/cleanup.h"
#include "common/protocol/artifact_limits.h"
#include "common/tar.h"

int artifacts_check_folder(const char *folder, struct message *error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    if (listing ? !g_dir_read_name(listing) : *folder && lstat(folder, &(struct stat){0}) < 0)
        return 0;
    return FAIL_USAGE(error, "\"%s\" is in use. Name a new or empty folder with --output.",
                      "“%s”已被占用。请用 --output 指定一个新的或空的文件夹。", folder);
}

int artifacts_make_room(struct message *error)
{
    int fd = memfd_create("artifacts.tar.gz", MFD_CLOEXEC);
    return fd < 0 ? FAIL_ERRNO(error, "cannot make room for the job's files") : fd;
}

/* No link is ever made and the folder began empty, so a plain path cannot lead out of it. */
static int write_file(struct archive *reader, struct archive_entry *entry, const char *folder,
                      struct message *error)
{
    g_autofree char *path = g_build_filename(folder, archive_entry_pathname(entry), NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0777);
    cleanup_fd int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                             archive_entry_perm(entry) & S_IXUSR ? 0777 : 0666);
    if (fd < 0 || archive_read_data_into_fd(reader, fd) < ARCHIVE_OK)
        return FAIL(error, "%s cannot be written: %s", "无法写入 %s：%s", path,
                    fd < 0 ? g_strerror(errno) : archive_error_string(reader));
    return 0;
}

static bool is_acceptable(struct archive_entry *entry, int64_t room)
{
    const char *name = archive_entry_pathname(entry);
    return name && path_stays_inside(name) && archive_entry_filetype(entry) == AE_IFREG &&
           !archive_entry_hardlink(entry) && archive_entry_size(entry) <= room;
}

static struct archive *open_reader(int archive_fd)
{
    struct archive *reader = archive_read_new();
    archive_read_support_filter_gzip(reader);
    archive_read_support_format_tar(reader);
    lseek(archive_fd, 0, SEEK_SET);
    archive_read_open_fd(reader, archive_fd, 1 << 16);
    return reader;
}

int artifacts_unpack(int archive_fd, const char *folder, struct text_list *paths,
                     struct message *error)
{
    g_autoptr(Archive) reader = open_reader(archive_fd);
    int64_t room = ARTIFACTS_LIMIT_BYTES;
    for (int count = 0;; count++) {
        struct archive_entry *entry;
        int status = archive_read_next_header(reader, &entry);
        if (status == ARCHIVE_EOF)
            return 0;
        if (status < ARCHIVE_WARN || count == ARTIFACTS_FILE_LIMIT || !is_acceptable(entry, room))
            return FAIL(
                error,
                "The job's archive is damaged, is too large, or holds something other "
                "than files inside the folder. The rest of it was not unpacked.",
                "作业的压缩包已损坏、过大，或含有文件夹内普通文件以外的内容。其余部分未解压。");
        room -= archive_entry_size(entry);
        if (write_file(reader, entry, folder, error) < 0)
            return -1;
        if (paths)
            text_list_add(paths, archive_entry_pathname(entry));
    }
}

/* Returns a descriptor of the job's archive. */
static int fetch_archive(struct api *api, const char *id, struct message *error)
{
    g_autofree char *path = api_path("/jobs", id, "/artifacts");
    cleanup_fd int fd = artifacts_make_room(error);
    struct http_request request = {.path = path, .download_fd = &fd};
    g_auto(http_response) response = {0};
    if (fd < 0 || api_send(api, &request, &response, error) < 0)
        return -1;
    return fd_steal(&fd);
}

int artifacts_download(struct api *api, const char *id, const char *folder, struct text_list *paths,
                       struct message *error)
{
    cleanup_fd int fd = fetch_archive(api, id, error);
    return fd < 0 ? -1 : artifacts_unpack(fd, folder, paths, error);
}

GBytes *artifacts_fetch_one(struct api *api, const char *id, const char *path,
                            struct message *error)
{
    cleanup_fd int fd = fetch_archive(api, id, error);
    if (fd < 0)
        return NULL;
    g_autoptr(Archive) reader = open_reader(fd);
    struct archive_entry *entry;
    while (archive_read_next_header(reader, &entry) == ARCHIVE_OK &&
           is_acceptable(entry, ARTIFACTS_LIMIT_BYTES)) {
        if (!g_str_equal(archive_entry_pathname(entry), path))
            continue;
        size_t size = archive_entry_size(entry);
        g_autofree char *bytes = g_malloc(size);
        if (archive_read_data(reader, bytes, size) == (la_ssize_t)size)
            return g_bytes_new_take(g_steal_pointer(&bytes), size);
    }
    MESSAGE_SET(error, "The job's archive is damaged, or lacks %s.",
                "作业的压缩包已损坏，或缺少 %s。", path);
    return NULL;
}
