/* Files in the data folder that are named by the SHA-256 of their bytes. */
#ifndef SERVER_STORE_BLOBS_H
#define SERVER_STORE_BLOBS_H

#include <stdint.h>
#include <stdio.h>

#include "common/message.h"

/* A file on its way in. Unless it was committed, freeing it leaves nothing behind. */
typedef struct blob_writer blob_writer;

/* Makes the folders, and removes what a crash left half written. */
int blobs_prepare(const char *data, struct message *error);
/* Returns a descriptor for reading. */
int blobs_open(const char *data, const char *hash, struct message *error);
/* Returns the path, for g_free. */
char *blobs_path(const char *data, const char *hash);
/* A file that is missing has 0 bytes. */
int64_t blobs_size(const char *data, const char *hash);
/* Fails if the file is missing, or its bytes no longer have this hash. */
int blobs_verify(const char *data, const char *hash, struct message *error);

/*
 * Both return a descriptor that keeps its lock until it is closed. Any process may hold the blobs,
 * so that none is removed. Claiming them, to remove some, then fails at once with EWOULDBLOCK.
 */
int blobs_hold(const char *data, struct message *error);
int blobs_claim(const char *data, struct message *error);

/* A pin keeps a blob for this process. A writer holds one from its commit until it is freed. */
void blobs_pin(const char *hash);
void blobs_unpin(const char *hash);
/*
 * Returns, for g_free, the hash of a blob that has lost its last pin and that perhaps no row names:
 * it was just written, or its removal was put off. Returns NULL if there is none.
 */
char *blobs_take_stray(void);
/* Spares a file that is pinned. */
int blobs_remove(const char *data, const char *hash, struct message *error);

blob_writer *blob_writer_new(const char *data, struct message *error);
void blob_writer_free(blob_writer *writer);
int blob_writer_append(blob_writer *writer, const char *bytes, size_t length,
                       struct message *error);
int blob_writer_copy(blob_writer *writer, FILE *source, uint64_t length, struct message *error);
uint64_t blob_writer_size(const blob_writer *writer);
/* Nothing may be appended afterwards. */
const char *blob_writer_hash(blob_writer *writer);
/* Blocks until the file and its name are on disk. Any thread may call it. */
int blob_writer_commit(blob_writer *writer, struct message *error);

/* A batch is an array of writers that commit together. Only the last can be appended to. */
GPtrArray *blob_batch_new(void);
blob_writer *blob_batch_add(GPtrArray *batch, const char *data, struct message *error);
/* Adds a file, which must not change, as a hard link that takes no room, or else as a copy. */
int blob_batch_link(GPtrArray *batch, const char *data, const char *path, uint64_t length,
                    struct message *error);
int blob_batch_commit(GPtrArray *batch, struct message *error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(blob_writer, blob_writer_free)

#endif
