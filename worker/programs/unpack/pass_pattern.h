/* The ways in which the vendor's samples, and the tests copied from them, report success. */
#ifndef WORKER_PROGRAMS_UNPACK_PASS_PATTERN_H
#define WORKER_PROGRAMS_UNPACK_PASS_PATTERN_H

#define PASS_PATTERN                                                                               \
    "(?i)\\b(test|verification|verify result):? pass(ed)?\\b|passed the precision|"                \
    "\\[  PASSED  \\] [1-9]"

#endif
