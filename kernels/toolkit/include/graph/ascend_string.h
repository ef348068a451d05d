/* The graph engine's string. */
#ifndef GRAPH_ASCEND_STRING_H
#define GRAPH_ASCEND_STRING_H

#include <string>

namespace ge
{

class AscendString
{
public:
    AscendString(const char *text = "") : text_(text ? text : "") {}

    const char *GetString() const { return text_.c_str(); }
    size_t GetLength() const { return text_.size(); }
    bool operator==(const AscendString &other) const { return text_ == other.text_; }

private:
    std::string text_;
};

} // namespace ge

#endif
