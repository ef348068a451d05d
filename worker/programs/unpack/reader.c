#include "worker/programs/unpack/reader.h"

#include <string.h>

#include "worker/programs/unpack/rar.h"

enum {
    BLOCK_BYTES = 1 << 16,
};

/* How zip, 7z, gzip, bzip2, xz and zstd files start. */
static const char *const SIGNATURES[] = {"PK\3\4", "7z\xbc\xaf", "\x1f\x8b",
                                         "BZh",    "\3757zXZ",   "\x28\xb5\x2f\xfd"};

static int fail_encrypted(struct message *error)
{
    return FAIL(error, "The archive is encrypted. Pack the project again, without a password.",
                "压缩包已加密。请重新打包，不要设置密码。");
}

static int fail_damaged(struct message *error)
{
    return FAIL(error,
                "The archive is truncated or damaged. Pack the project again, as a zip or tar.gz, "
                "and let the packing finish before you submit it.",
                "压缩包不完整或已损坏。请重新打包为 zip 或 tar.gz，待打包完成后再提交。");
}

static int fail_to_read(Reader *reader, struct message *error)
{
    return archive_read_has_encrypted_entries(reader) > 0 ? fail_encrypted(error)
                                                          : fail_damaged(error);
}

static int check_rar(GMappedFile *file, struct message *error)
{
    switch (rar_find_fault(g_mapped_file_get_contents(file), g_mapped_file_get_length(file))) {
    case RAR_ENCRYPTED:
        return fail_encrypted(error);
    case RAR_SOLID_VERSION_4:
        return FAIL(error,
                    "A solid RAR4 archive cannot be read. Pack the project again as a zip, or "
                    "untick \"Create solid archive\".",
                    "无法读取 RAR4 固实压缩包。请重新打包为 zip，或取消勾选“创建固实压缩文件”。");
    case RAR_VOLUME:
        return FAIL(error,
                    "This is one volume of a split archive. Pack the project again, as one file.",
                    "这是分卷压缩包中的一卷。请重新打包为单个文件。");
    case RAR_TRUNCATED:
        return fail_damaged(error);
    default:
        return 0;
    }
}

static int fail_to_recognize(GMappedFile *file, struct message *error)
{
    size_t length = g_mapped_file_get_length(file);
    if (length == 0)
        return FAIL(error, "The upload is empty. Pack the project again and submit that file.",
                    "上传的文件是空的。请重新打包后再提交。");
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNATURES); i++) {
        size_t size = strlen(SIGNATURES[i]);
        if (length >= size && memcmp(g_mapped_file_get_contents(file), SIGNATURES[i], size) == 0)
            return fail_damaged(error);
    }
    return FAIL(error,
                "The upload is not an archive. Submit the project's whole folder, as it is or "
                "packed as tar, tar.gz, tar.xz, zip, 7z or rar.",
                "上传的文件不是压缩包。请提交整个工程文件夹，或将其打包为 "
                "tar、tar.gz、tar.xz、zip、7z 或 rar。");
}

static Reader *create_reader(void)
{
    Reader *reader = archive_read_new();
    archive_read_support_filter_gzip(reader);
    archive_read_support_filter_bzip2(reader);
    archive_read_support_filter_xz(reader);
    archive_read_support_filter_zstd(reader);
    archive_read_support_format_tar(reader);
    /* The streaming zip reader would accept a file that has lost its end. */
    archive_read_support_format_zip_seekable(reader);
    archive_read_support_format_7zip(reader);
    archive_read_support_format_rar(reader);
    archive_read_support_format_rar5(reader);
    return reader;
}

Reader *reader_open(const char *path, struct message *error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &failure);
    if (!file) {
        message_set_english(error, "%s", failure->message);
        return NULL;
    }
    if (check_rar(file, error) < 0)
        return NULL;
    g_autoptr(Reader) reader = create_reader();
    if (archive_read_open_filename(reader, path, BLOCK_BYTES) != ARCHIVE_OK) {
        fail_to_recognize(file, error);
        return NULL;
    }
    return g_steal_pointer(&reader);
}

/* A tar file ends in blocks of zeros. libarchive also accepts one that just stops. */
static bool lacks_end_marker(Reader *reader)
{
    return (archive_format(reader) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR &&
           archive_filter_bytes(reader, 0) == archive_read_header_position(reader);
}

int reader_next(Reader *reader, struct archive_entry **entry, struct message *error)
{
    int status = archive_read_next_header(reader, entry);
    if (status == ARCHIVE_EOF)
        return lacks_end_marker(reader) ? fail_damaged(error) : 0;
    /* A warning is about a name's encoding or about metadata that is not used. */
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
        return fail_to_read(reader, error);
    return archive_entry_is_encrypted(*entry) ? fail_encrypted(error) : 1;
}

ssize_t reader_read(Reader *reader, void *buffer, size_t size, struct message *error)
{
    ssize_t length = archive_read_data(reader, buffer, size);
    return length < 0 ? fail_to_read(reader, error) : length;
}
