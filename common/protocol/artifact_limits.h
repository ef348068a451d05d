/* How much of what a job wrote is kept. The worker packs no more, and npuctl unpacks no more. */
#ifndef COMMON_PROTOCOL_ARTIFACT_LIMITS_H
#define COMMON_PROTOCOL_ARTIFACT_LIMITS_H

enum {
    ARTIFACTS_LIMIT_MIB = 64,
    ARTIFACTS_LIMIT_BYTES = ARTIFACTS_LIMIT_MIB << 20,
    ARTIFACTS_FILE_LIMIT = 1000,
};

#endif
