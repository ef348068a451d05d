#include "client/projects/pack.h"

#include <fcntl.h>
#include <fts.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "client/command_line/command.h"
#include "common/cleanup.h"
#include "common/tar.h"
#include "common/upload/rules.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FTS, fts_close)

struct listing {
    const char *folder;
    GPtrArray *unwanted; /* Folders, relative to it. May be NULL. */
    GPtrArray *names;    /* Relative to the folder, each folder before what it holds. */
    unsigned file_count;
    uint64_t bytes;
};

static int fail_to_read(const char *path, int cause, struct message *error)
{
    if (cause == ENOENT)
        return FAIL_USAGE(error, "%s does not exist.", "%s 不存在。", path);
    return FAIL_USAGE(error, "%s cannot be read: %s", "无法读取 %s：%s", path, g_strerror(cause));
}

static int check_upload_size(const char *path, int64_t bytes, struct message *error)
{
    if (bytes <= (int64_t)UPLOAD_LIMIT_MIB << 20)
        return 0;
    return FAIL(error, "%s is over the upload limit of %d MiB. Leave out data and build products.",
                "%s 超过了 %d MiB 的上传上限。请去掉数据文件和编译产物。", path, UPLOAD_LIMIT_MIB);
}

static int check_listing(const struct listing *listing, struct message *error)
{
    if (listing->file_count > UPLOAD_FILE_LIMIT)
        return FAIL(error, "%s is over the limit of %d files. Name the project's own folder.",
                    "%s 超过了 %d 个文件的上限。请指定算子工程本身所在的文件夹。", listing->folder,
                    UPLOAD_FILE_LIMIT);
    if (listing->bytes > (uint64_t)UPLOAD_UNPACKED_LIMIT_GIB << 30)
        return FAIL(error,
                    "%s is over the limit of %d GiB unpacked. Leave out data and build products.",
                    "%s 超过了解压后 %d GiB 的上限。请去掉数据文件和编译产物。", listing->folder,
                    UPLOAD_UNPACKED_LIMIT_GIB);
    return 0;
}

static bool is_unwanted(const struct listing *listing, const char *below_root)
{
    return listing->unwanted && *below_root &&
           g_ptr_array_find_with_equal_func(listing->unwanted, below_root + 1, g_str_equal, NULL);
}

static int compare_names(const FTSENT **first, const FTSENT **second)
{
    return strcmp((*first)->fts_name, (*second)->fts_name);
}

/* Reads no file's contents, so that a folder past the limits is refused at once. */
static int list_folder(struct listing *listing, struct message *error)
{
    g_autofree char *root = g_build_filename(listing->folder, ".", NULL);
    g_autoptr(FTS) walk =
        fts_open((char *[]){root, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, compare_names);
    if (!walk)
        return fail_to_read(listing->folder, errno, error);
    for (FTSENT *entry = fts_read(walk); entry; entry = fts_read(walk)) {
        int type = entry->fts_info;
        if (upload_skips_entry(WALK_UPLOAD, entry->fts_path) ||
            is_unwanted(listing, entry->fts_path + strlen(root))) {
            fts_set(walk, entry, FTS_SKIP);
            continue;
        }
        if (type == FTS_DNR || type == FTS_NS || type == FTS_ERR)
            return fail_to_read(entry->fts_path, entry->fts_errno, error);
        if (entry->fts_level == FTS_ROOTLEVEL || (type != FTS_F && type != FTS_D))
            continue;
        g_ptr_array_add(listing->names, g_strdup(entry->fts_path + strlen(root) + 1));
        if (type == FTS_F) {
            listing->file_count++;
            listing->bytes += entry->fts_statp->st_size;
        }
        if (check_listing(listing, error) < 0)
            return -1;
    }
    return 0;
}

static int fail_to_pack(struct archive *writer, struct message *error)
{
    return FAIL(error, "The folder cannot be packed: %s", "无法打包文件夹：%s",
                archive_error_string(writer));
}

static int copy_contents(struct archive *writer, const char *folder, FILE *file,
                         struct message *error)
{
    char piece[1 << 16];
    for (;;) {
        size_t length = fread(piece, 1, sizeof piece, file);
        if (length == 0)
            return 0;
        if (archive_write_data(writer, piece, length) < 0)
            return fail_to_pack(writer, error);
        if (check_upload_size(folder, archive_filter_bytes(writer, -1), error) < 0)
            return -1;
    }
}

static int add_entry(struct archive *writer, const char *folder, const char *name,
                     struct message *error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(FILE) file = fopen(path, "rbe");
    struct stat status;
    if (!file || fstat(fileno(file), &status) < 0)
        return fail_to_read(path, errno, error);

    /* Owners and times are not sent: the same files make the same upload. */
    g_autoptr(ArchiveEntry) entry = archive_entry_new();
    archive_entry_copy_pathname(entry, name);
    archive_entry_set_mode(entry, status.st_mode & (S_IFMT | ACCESSPERMS));
    archive_entry_set_size(entry, status.st_size);
    if (archive_write_header(writer, entry) < ARCHIVE_OK)
        return fail_to_pack(writer, error);
    if (!S_ISREG(status.st_mode))
        return 0;
    if (copy_contents(writer, folder, file, error) < 0)
        return -1;
    return ferror(file) ? fail_to_read(path, errno, error) : 0;
}

static int write_archive(const struct listing *listing, int fd, struct message *error)
{
    g_autoptr(Archive) writer = tar_open_writer(fd);
    for (unsigned i = 0; i < listing->names->len; i++) {
        int status = add_entry(writer, listing->folder, listing->names->pdata[i], error);
        if (status < 0)
            return status;
    }
    if (archive_write_close(writer) < ARCHIVE_OK)
        return fail_to_pack(writer, error);
    return check_upload_size(listing->folder, archive_filter_bytes(writer, -1), error);
}

int pack_folder(const char *folder, GPtrArray *unwanted, struct message *error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    struct listing listing = {.folder = folder, .unwanted = unwanted, .names = names};
    int status = list_folder(&listing, error);
    if (status < 0)
        return status;
    /* In memory, nothing is left behind however npuctl ends. The upload limit bounds it. */
    cleanup_fd int fd = memfd_create("upload.tar.gz", MFD_CLOEXEC);
    if (fd < 0)
        return FAIL_ERRNO(error, "cannot make room for the archive");
    status = write_archive(&listing, fd, error);
    return status < 0 ? status : fd_steal(&fd);
}

int pack_open(const char *path, struct message *error)
{
    cleanup_fd int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) < 0)
        return fail_to_read(path, errno, error);
    if (S_ISDIR(status.st_mode))
        return pack_folder(path, NULL, error);
    if (!S_ISREG(status.st_mode))
        return FAIL_USAGE(error, "%s is neither a folder nor an archive.",
                          "%s 既不是文件夹，也不是压缩包。", path);
    if (status.st_size == 0)
        return FAIL_USAGE(error, "%s is empty.", "%s 是空文件。", path);
    return check_upload_size(path, status.st_size, error) < 0 ? -1 : fd_steal(&fd);
}
