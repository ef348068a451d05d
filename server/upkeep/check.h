/* Audits a data folder: its database, ledger, certificates and files. It changes nothing. */
#ifndef SERVER_UPKEEP_CHECK_H
#define SERVER_UPKEEP_CHECK_H

#include "common/message.h"

/* Prints each fault and a summary, and fails if there was a fault. The pool may be serving. */
int check_data_folder(const char *data, struct message *error);

#endif
