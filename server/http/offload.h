/*
 * Runs the part of a handler that grows with users' data on another thread.
 *
 *     return offload(request, send_gradebook, error);
 *
 * The work is written as a handler: it reads the request, and may respond, refuse or fail, but not
 * wait. Its request->server has only `config`, and a `db` that shows one moment and cannot write.
 * Users take turns, so one who asks for much delays only their own requests.
 */
#ifndef SERVER_HTTP_OFFLOAD_H
#define SERVER_HTTP_OFFLOAD_H

#include "server/http/request.h"

/*
 * Is 0 at first, and the handler returns. If the work responds, that is the end of the request.
 * Otherwise the handler is called again from the top, and this is 1, or -1 if the work failed.
 */
int offload(struct request *request, request_handler *work, struct message *error);

#endif
