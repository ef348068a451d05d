/* Excel saves CSV in the system's code page, and does not say which. */
#ifndef SERVER_ACCOUNTS_ROSTER_ENCODING_H
#define SERVER_ACCOUNTS_ROSTER_ENCODING_H

#include "common/message.h"

/* Returns the encoding's name. It fails where it could only guess, since names go on certificates.
 */
const char *roster_encoding_find(const GString *bytes, struct message *error);

#endif
