/* The files of a new project, as an object of texts by path. */
#ifndef CLIENT_PROJECTS_STARTER_H
#define CLIENT_PROJECTS_STARTER_H

#include "common/protocol/operator.h"
#include "common/protocol/soc.h"

/* Returns the files below a folder, or none if it is missing. */
cJSON *starter_read(char *folder);
/* Writes nothing if one of the files exists. Fails with the exit status, negated. */
int starter_write(const cJSON *files, const char *folder, struct message *error);

/* Has the toolkit's msopgen write the project that a JSON file defines. */
cJSON *starter_generate(const char *definition_path, const struct soc *soc, struct message *error);
/* Adds the compile_flags.txt files that clangd reads. */
void starter_add_editor_flags(cJSON *files, const struct operator_definition *definition,
                              const struct soc *soc);

#endif
