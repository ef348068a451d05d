#include "common/tar.h"

struct archive *tar_open_writer(int fd)
{
    struct archive *writer = archive_write_new();
    /* GNU tar stores names as bytes, so that Chinese ones survive in any locale. */
    archive_write_set_format_gnutar(writer);
    archive_write_add_filter_gzip(writer);
    archive_write_set_options(writer, "gzip:compression-level=1,gzip:!timestamp");
    archive_write_open_fd(writer, fd);
    return writer;
}
