/* The Chinese for the names in a job's JSON: verdicts, states, stages and severities. */
#ifndef COMMON_PROTOCOL_GLOSSARY_H
#define COMMON_PROTOCOL_GLOSSARY_H

/* A name that is new to us stays as it is. */
const char *glossary_chinese(const char *name);

#endif
