/* Marks the functions that a hand-written aclnn API exports. */
#ifndef ACLNN_UTIL_H
#define ACLNN_UTIL_H

#define ACLNN_API __attribute__((visibility("default")))

#endif
