#include "kernels/toolkit/frontend/complaint.h"

#include <cstdio>

static void print(const Place &place, const char *severity, std::string text,
                  const std::string &name)
{
    size_t slot = text.find("%0");
    if (slot != std::string::npos)
        text.replace(slot, 2, name);
    std::string line = place.line ? ":" + std::to_string(place.line) : "";
    fprintf(stderr, "%s%s: %s: %s\n", place.file.c_str(), line.c_str(), severity, text.c_str());
}

void complain(const Place &place, const Complaint &complaint, const std::string &name)
{
    print(place, "error", complaint.english, name);
    print(place, "note", complaint.chinese, name);
}
