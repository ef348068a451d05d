/* Receives a request's body: an upload straight to disk, and a text through a file if it is large.
 */
#ifndef SERVER_HTTP_BODY_H
#define SERVER_HTTP_BODY_H

#include "server/http/request.h"
#include "server/store/blobs.h"

/* Refuses a declared length that is past the route's limit. */
int body_begin(struct request *request, struct message *error);
/*
 * libmicrohttpd cannot answer in the middle of a body, so after a failure the rest is discarded and
 * body_end reports it. Returns false when the client has sent too much to wait for.
 */
bool body_receive(struct request *request, const char *bytes, size_t length);
/* Returns 1 once the body can be used. After 0 the request waits, and this is called again. */
int body_end(struct request *request, struct message *error);
/* Refuses a body that is not the route's record. */
int body_check(struct request *request, struct message *error);
/* Once a request is answered, its client may take long to read. */
void body_release_content(struct request *request);
void body_free(struct request *request);

/* The JSON object of a route that takes one. */
const cJSON *body_json(const struct request *request);
const GString *body_bytes(const struct request *request);
/* Gives a request that came with no upload one that the server made, unless it has one by now. */
int body_supply_upload(struct request *request, GBytes *upload, struct message *error);
/* Gives a request that came with no upload one that the server wrote, and takes ownership. */
void body_adopt_upload(struct request *request, blob_writer *upload);
const char *body_upload_hash(const struct request *request);
/* A hash of an upload and its fields, or of any body with an Idempotency-Key, for g_free. */
char *body_digest(const struct request *request);
uint64_t body_upload_size(const struct request *request);
/* Returns 1 once the upload is safely on disk. After 0 the handler returns, to be called again. */
int body_keep_upload(struct request *request);

#endif
