/* Says in JSON Schema what records and their members are. */
#ifndef SERVER_ROUTES_SCHEMAS_H
#define SERVER_ROUTES_SCHEMAS_H

#include "common/record/record.h"

/* The named schemas of a description, which grow as records are mentioned. */
struct schemas {
    cJSON *named;
    GHashTable *owners; /* From a schema's name to that of its record or enum. */
    /* Whoever sends a record may leave out more of it than the server does. */
    bool is_for_request;
};

cJSON *schemas_refer(const char *section, const char *name);
/* Returns a reference. */
cJSON *schemas_of_record(struct schemas *schemas, const struct record_type *type);
/* Leaves out the member's `doc` and `title`. */
cJSON *schemas_of_field(struct schemas *schemas, const struct field *field);
/* Makes JSON of a text in the source. */
cJSON *schemas_literal(const char *format, ...) G_GNUC_PRINTF(1, 2);

#endif
