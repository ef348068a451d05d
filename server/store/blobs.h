/* Files in the data folder that are named by the SHA-256 of their bytes. */
#ifndef SERVER_STORE_BLOBS_H
#define SERVER_STORE_BLOBS_H

#include <stdint.h>

#include "common/message.h"

/* A file on its way in. Unless it was committed, freeing it leaves nothing behind. */
typedef struct blob_writer blob_writer;

/* Makes the folders, and removes what a crash left half written. */
int blobs_prepare(const char *data, struct message *error);
/* Returns a descriptor for reading. */
int blobs_open(const char *data, const char *hash, struct message *error);
/* Returns the path, for g_free. */
char *blobs_path(const char *data, const char *hash);
/* Fails if the file is missing, or its bytes no longer have this hash. */
int blobs_verify(const char *data, const char *hash, struct message *error);

/*
 * Both return a descriptor that keeps its lock until it is closed. Any process may hold the blobs,
 * so that none is removed. Claiming them, to remove some, then fails at once with EWOULDBLOCK.
 */
int blobs_hold(const char *data, struct message *error);
int blobs_claim(const char *data, struct message *error);
/* Spares a file that a writer has just brought in again. */
int blobs_remove(const char *data, const char *hash, struct message *error);

blob_writer *blob_writer_new(const char *data, struct message *error);
void blob_writer_free(blob_writer *writer);
int blob_writer_append(blob_writer *writer, const char *bytes, size_t length,
                       struct message *error);
uint64_t blob_writer_size(const blob_writer *writer);
/* Nothing may be appended afterwards. */
const char *blob_writer_hash(blob_writer *writer);
/* Blocks until the file and its name are on disk. Any thread may call it. */
int blob_writer_commit(blob_writer *writer, struct message *error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(blob_writer, blob_writer_free)

#endif
