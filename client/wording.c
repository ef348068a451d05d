#include "client/wording.h"

#include "common/glossary.h"

const char *wording_of(const char *name)
{
    return LOCALIZED(name, glossary_chinese(name));
}

const char *wording_of_outcome(const cJSON *job)
{
    return wording_of(json_string(job, "verdict", json_string(job, "state", "-")));
}
