/* How findings name a range of bytes. */
#ifndef MODEL_CHECK_PLACE_H
#define MODEL_CHECK_PLACE_H

#include "common/message.h"
#include "kernels/model/check/step.h"

enum {
    PLACE_CAPACITY = 200,
};

/* Such as "bytes 0 to 63 of x (32 bytes)". */
struct place {
    char en[PLACE_CAPACITY], zh[PLACE_CAPACITY];
};

struct place place_in_tensor(const struct global_tensor *tensor, struct range range);
struct place place_of(const struct step *step, const struct footprint *footprint,
                      struct range range);

/* MESSAGE_SET, with the place in each language as the first argument. NULL is left alone. */
#define MESSAGE_AT(target, where, english, chinese, ...)                                           \
    do {                                                                                           \
        struct message *placed = target;                                                           \
        if (placed) {                                                                              \
            struct place both = where;                                                             \
            message_format(placed->en, english, both.en, ##__VA_ARGS__);                           \
            message_format(placed->zh, chinese, both.zh, ##__VA_ARGS__);                           \
        }                                                                                          \
    } while (0)

#endif
