/* JSON as the records of the API, checked and unchecked. What is written reads back the same. */
#include <string.h>

#include "common/protocol/job.h"
#include "common/protocol/lease.h"
#include "common/protocol/problem.h"
#include "common/record/check.h"
#include "common/record/codec.h"
#include "tests/fuzz/fuzz.h"

void fuzz(const char *text, size_t length)
{
    struct message error;
    const struct record_type *types[] = {job_document_type(), job_request_type(), job_result_type(),
                                         leased_job_type(),   offer_type(),       problem_type()};
    g_autoptr(cJSON) json = json_parse(text, length, "input", &error);
    for (size_t i = 0; json && i < G_N_ELEMENTS(types); i++) {
        record_free(types[i], record_from_checked_json(types[i], json, &error));
        void *record = record_from_json(types[i], json);
        g_autofree char *printed = record_print(types[i], record);
        void *again = record_parse(types[i], printed, strlen(printed), "output", &error);
        g_assert(again && record_equal(types[i], record, again));
        record_free(types[i], again);
        record_free(types[i], record);
    }
}
