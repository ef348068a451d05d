/* What a certificate's page needs of the API. */
#ifndef SERVER_API_CERTIFICATES_H
#define SERVER_API_CERTIFICATES_H

#include "common/protocol/certificate.h"
#include "server/http/request.h"

/* Returns the certificate in the path. */
struct certificate *api_find_certificate(struct request *request, struct message *error);

#endif
