#include "worker/programs/unpack/extract.h"

#include <fcntl.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/upload/rules.h"
#include "worker/programs/unpack/reader.h"

enum {
    DEPTH_LIMIT = 64,
    CHUNK_BYTES = 1 << 16,
};

static int check_size(const struct extraction *extraction, int64_t more, struct message *error)
{
    if (more <= ((int64_t)UPLOAD_UNPACKED_LIMIT_GIB << 30) - extraction->bytes)
        return 0;
    return FAIL(error,
                "The archive is over the limit of %d GiB unpacked. Leave out data and build "
                "products.",
                "压缩包超过了解压后 %d GiB 的上限。请去掉数据文件和编译产物。",
                UPLOAD_UNPACKED_LIMIT_GIB);
}

static int count_entry(struct extraction *extraction, bool is_folder, struct message *error)
{
    int *count = is_folder ? &extraction->folder_count : &extraction->file_count;
    if (++*count <= UPLOAD_FILE_LIMIT)
        return 0;
    return FAIL(error,
                "The archive is over the limit of %d files. Pack the project's folder alone.",
                "压缩包超过了 %d 个文件的上限。请只打包算子工程所在的文件夹。", UPLOAD_FILE_LIMIT);
}

/*
 * Returns where an entry belongs. Names from Windows may be in GBK and use backslashes. A leading
 * "/" or "..", as `zip -r x.zip ../project` stores, leads no higher than the folder.
 */
static char *place_of(const char *folder, const char *stored_name)
{
    g_autofree char *name = NULL;
    if (!g_utf8_validate(stored_name, -1, NULL))
        name = g_convert(stored_name, -1, "UTF-8", "GB18030", NULL, NULL, NULL);
    if (!name)
        name = g_strdup(stored_name);
    g_autofree char *rooted = g_canonicalize_filename(g_strdelimit(name, "\\", '/'), "/");
    return g_build_filename(folder, rooted, NULL);
}

static int check_depth(const char *path, struct message *error)
{
    int depth = 0;
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        depth++;
    if (depth <= DEPTH_LIMIT)
        return 0;
    return FAIL(error,
                "The archive is over the limit of %d folders inside one another. Pack the "
                "project's folder alone.",
                "压缩包中的文件夹嵌套超过了 %d 层的上限。请只打包算子工程所在的文件夹。",
                DEPTH_LIMIT);
}

static int fail_to_write(struct extraction *extraction, const char *path, struct message *error)
{
    g_autofree char *name = g_path_get_basename(path);
    if (errno == ENAMETOOLONG || errno == ENOTDIR || errno == EISDIR || errno == EEXIST ||
        errno == EILSEQ)
        return FAIL(error,
                    "The name \"%.200s\" in the archive is too long, or is both a file's and a "
                    "folder's. Rename it and pack the project again.",
                    "压缩包中的名称“%.200s”过长，或同时用于文件和文件夹。请改名后重新打包。", name);
    extraction->host_failed = true;
    return FAIL_ERRNO(error, "cannot write an upload's file");
}

/* Of two entries with one name the later stands, as with tar. */
static int make_room(const char *path)
{
    g_autofree char *parent = g_path_get_dirname(path);
    if (g_mkdir_with_parents(parent, 0755) < 0)
        return -1;
    return unlink(path) < 0 && errno != ENOENT ? -1 : 0;
}

static int write_file(struct extraction *extraction, Reader *reader, struct archive_entry *entry,
                      const char *path, struct message *error)
{
    if (check_size(extraction, archive_entry_size(entry), error) < 0)
        return -1;
    g_autoptr(FILE) file = make_room(path) < 0 ? NULL : fopen(path, "wbx");
    /* Scripts lose their run bit on Windows and in many zips. */
    bool runs = archive_entry_perm(entry) & S_IXUSR || g_str_has_suffix(path, ".sh");
    if (!file || (runs && fchmod(fileno(file), 0755) < 0))
        return fail_to_write(extraction, path, error);
    for (;;) {
        char chunk[CHUNK_BYTES];
        ssize_t length = reader_read(reader, chunk, sizeof chunk, error);
        /* The size in the header may be missing or false. */
        if (length < 0 || check_size(extraction, length, error) < 0)
            return -1;
        if (length == 0)
            return 0;
        extraction->bytes += length;
        if (fwrite(chunk, length, 1, file) != 1 || fflush(file) != 0)
            return fail_to_write(extraction, path, error);
    }
}

/* tar stores a file's second name as a link to its first, and a file given twice as one to itself.
 */
static int write_hard_link(struct extraction *extraction, const char *target, const char *path,
                           struct message *error)
{
    if (g_str_equal(target, path) || !g_file_test(target, G_FILE_TEST_IS_REGULAR))
        return 0;
    if (make_room(path) < 0 || link(target, path) < 0)
        return fail_to_write(extraction, path, error);
    return 0;
}

static int write_entry(struct extraction *extraction, Reader *reader, struct archive_entry *entry,
                       const char *folder, struct message *error)
{
    const char *name = archive_entry_pathname(entry);
    if (!name)
        return FAIL(error,
                    "A name in the archive is in an unknown encoding. Pack the project again, as "
                    "a tar.gz or 7z.",
                    "压缩包中有文件名使用了无法识别的编码。请重新打包为 tar.gz 或 7z。");
    g_autofree char *path = place_of(folder, name);
    bool is_folder = archive_entry_filetype(entry) == AE_IFDIR || g_str_has_suffix(name, "\\");
    if (count_entry(extraction, is_folder, error) < 0 || check_depth(path, error) < 0)
        return -1;
    if (is_folder)
        return g_mkdir_with_parents(path, 0755) < 0 ? fail_to_write(extraction, path, error) : 0;
    if (archive_entry_hardlink(entry)) {
        g_autofree char *target = place_of(folder, archive_entry_hardlink(entry));
        return write_hard_link(extraction, target, path, error);
    }
    if (archive_entry_filetype(entry) == AE_IFREG)
        return write_file(extraction, reader, entry, path, error);
    if (archive_entry_filetype(entry) == AE_IFLNK)
        g_ptr_array_add(extraction->skipped_links, g_steal_pointer(&path));
    return 0;
}

int extract_archive(struct extraction *extraction, const char *archive_path, const char *folder,
                    struct message *error)
{
    g_autoptr(Reader) reader = reader_open(archive_path, error);
    if (!reader)
        return -1;
    if (g_mkdir_with_parents(folder, 0755) < 0)
        return fail_to_write(extraction, folder, error);
    for (;;) {
        struct archive_entry *entry;
        int status = reader_next(reader, &entry, error);
        if (status <= 0)
            return status;
        if (write_entry(extraction, reader, entry, folder, error) < 0)
            return -1;
    }
}
