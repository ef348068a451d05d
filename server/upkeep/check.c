#include "server/upkeep/check.h"

#include "common/cleanup.h"
#include "common/protocol/certificate.h"
#include "server/store/blobs.h"
#include "server/store/certificates.h"
#include "server/store/data_folder.h"
#include "server/store/integrity.h"
#include "server/store/migrate.h"

struct check {
    const char *data;
    struct db *db;
    int fault_count;
};

G_GNUC_PRINTF(2, 3) static void report_fault(struct check *check, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    printf("fault: %s\n", fault);
    check->fault_count++;
}

static int check_rows(struct check *check, struct message *error)
{
    cleanup_list(text) faults = {0};
    int status = integrity_list_faults(check->db, &faults, error);
    FOR_EACH (fault, faults)
        report_fault(check, "%s", fault);
    return status;
}

static int check_certificates(struct check *check, struct message *error)
{
    g_autofree char *seed = certificates_read_seed(check->db, error);
    g_autofree char *key = seed ? certificate_public_key(seed, error) : NULL;
    cleanup_list(signed_text) certificates = {0};
    int status = key ? integrity_list_certificates(check->db, &certificates, error) : -1;
    FOR_EACH (row, certificates) {
        const char *text = row->text;
        struct message cause;
        g_autoptr(cJSON) verified = certificate_verify(text, strlen(text), key, &cause);
        if (!verified)
            report_fault(check, "certificate %s: %s", row->id, cause.en);
    }
    return status;
}

static int check_blob(void *context, const struct kept_blob *blob,
                      struct message *error G_GNUC_UNUSED)
{
    struct check *check = context;
    struct message cause;
    if (blobs_verify(check->data, blob->hash, &cause) < 0)
        report_fault(check, "%s: %s", blob->purpose, cause.en);
    return 0;
}

static int print_summary(const struct check *check, struct message *error)
{
    cleanup_list(text) lines = {0};
    if (integrity_count_contents(check->db, &lines, error) < 0)
        return -1;
    FOR_EACH (line, lines)
        puts(line);
    if (check->fault_count > 0)
        return FAIL(error, "Faults found in %s: %d.", "%s 中发现 %d 处错误。", check->data,
                    check->fault_count);
    return 0;
}

int check_data_folder(const char *data, struct message *error)
{
    g_autoptr(db_connection) db = data_folder_open_to_read(data, error);
    cleanup_fd int hold = db ? blobs_hold(data, error) : -1;
    struct check check = {.data = data, .db = db};
    if (hold < 0 || migrate_require_newest(db, error) < 0 || check_rows(&check, error) < 0 ||
        check_certificates(&check, error) < 0 ||
        integrity_visit_blobs(db, check_blob, &check, error) < 0 ||
        print_summary(&check, error) < 0)
        return -1;
    printf(LOCALIZED("%s is whole.\n", "%s 完好。\n"), data);
    return 0;
}
