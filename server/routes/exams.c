#include "server/api/api.h"
#include "server/api/exam_changes.h"
#include "server/routes/routes.h"

const struct route EXAM_ROUTES[] = {
    {"GET", API "/exams", USERS, .handle = api_list_exams},
    {"GET", API "/exams/{id}", USERS, .handle = api_get_exam},
    {"POST", API "/admin/exams", STAFF, api_add_exam, .body = BODY_JSON},
    {"PATCH", API "/admin/exams/{id}", STAFF, api_change_exam, .body = BODY_JSON},
    {"DELETE", API "/admin/exams/{id}", STAFF, .handle = api_remove_exam},
    {"POST", API "/admin/exams/{id}/extensions", STAFF, api_extend_exam, .body = BODY_JSON},
    {"GET", API "/admin/exams/{id}/gradebook", STAFF, .handle = api_get_gradebook},
    {"GET", API "/admin/exams/{id}/gradebook.csv", STAFF, .handle = api_export_gradebook},
    {"GET", API "/admin/exam-changes", STAFF, .handle = api_list_exam_changes},
    {"POST", API "/admin/exam-changes/{id}/undo", STAFF, .handle = api_undo_exam_change},
    {"POST", API "/admin/regrades", STAFF, api_start_regrade, .body = BODY_JSON},
    {"GET", API "/admin/regrades", STAFF, .handle = api_list_regrades},
    {"GET", API "/admin/regrades/{id}", STAFF, .handle = api_get_regrade},
    {"POST", API "/admin/regrades/{id}/apply", STAFF, .handle = api_apply_regrade},
    {"POST", API "/admin/regrades/{id}/drop", STAFF, .handle = api_drop_regrade},
    {"POST", API "/admin/regrades/{id}/undo", STAFF, .handle = api_undo_regrade},
    {"GET", API "/exams/{id}/certificate", USERS, .handle = api_get_exam_certificate},
    {"GET", API "/certificates", USERS, .handle = api_list_certificates},
    {"GET", API "/certificates/{id}", ANYONE, .handle = api_get_certificate},
    {"GET", API "/certificate-key", ANYONE, .handle = api_get_certificate_key},
    {"POST", API "/admin/certificate-key", ADMINS, api_replace_certificate_key, .body = BODY_JSON},
    {"POST", API "/admin/certificates/{id}/revoke", STAFF, api_revoke_certificate,
     .body = BODY_JSON},
    {"POST", API "/admin/certificates/{id}/restore", STAFF, .handle = api_restore_certificate},
    {0},
};
