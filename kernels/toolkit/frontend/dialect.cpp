#include "kernels/toolkit/frontend/dialect.h"

#include <clang/Lex/Preprocessor.h>
#include <llvm/Support/FormatVariadic.h>

using namespace clang;

namespace
{

class Translator
{
public:
    Translator(Preprocessor &reader, Side reading_side) : preprocessor(reader), side(reading_side)
    {
        do
            preprocessor.Lex(input.emplace_back());
        while (input.back().isNot(tok::eof));
    }

    std::vector<Token> translate()
    {
        output.reserve(input.size());
        while (next < input.size()) {
            if (take_execution_space() || take_launch() || take_local_array() ||
                take_text_pointer())
                continue;
            output.push_back(input[next++]);
        }
        return std::move(output);
    }

private:
    Preprocessor &preprocessor;
    Side side;
    std::vector<Token> input, output;
    size_t next = 0;

    const Token &at(size_t index) const { return input[std::min(index, input.size() - 1)]; }

    bool is_word(size_t index, StringRef word) const
    {
        return at(index).is(tok::identifier) && at(index).getIdentifierInfo()->getName() == word;
    }

    static int nesting_of(const Token &token)
    {
        return int{token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace)} -
               int{token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace)};
    }

    static int angles_closed_by(const Token &token)
    {
        return token.is(tok::greatergreater) ? 2 : int{token.is(tok::greater)};
    }

    /* Returns the index after a token, or after the whole of the brackets that it opens. */
    size_t after(size_t index) const
    {
        int depth = 0;
        do
            depth += nesting_of(at(index++));
        while (depth > 0 && at(index).isNot(tok::eof));
        return index;
    }

    void copy(size_t first, size_t end)
    {
        for (size_t i = first; i < end; i++)
            output.push_back(at(i));
    }

    /* Adds C++ that stands where the next token does. */
    void add(const std::string &text)
    {
        SourceManager &sources = preprocessor.getSourceManager();
        Token holder;
        holder.startToken();
        SourceLocation place = at(next).getLocation();
        preprocessor.CreateString(text, holder);
        const char *start = sources.getCharacterData(holder.getLocation());
        Lexer lexer(holder.getLocation(), preprocessor.getLangOpts(), start, start,
                    start + text.size());
        Token token;
        for (lexer.LexFromRawLexer(token); token.isNot(tok::eof); lexer.LexFromRawLexer(token)) {
            if (token.is(tok::raw_identifier))
                preprocessor.LookUpIdentifierInfo(token);
            token.setLocation(
                sources.createExpansionLoc(token.getLocation(), place, place, token.getLength()));
            output.push_back(token);
        }
    }

    /* [aicore], [host] or [host, aicore], ahead of a declaration's type or a lambda's body. */
    bool take_execution_space()
    {
        bool is_subscript = !output.empty() && output.back().is(tok::identifier);
        if (at(next).isNot(tok::l_square) || is_subscript)
            return false;
        std::string attributes;
        size_t last = next;
        do {
            if (!is_word(last + 1, "aicore") && !is_word(last + 1, "host"))
                return false;
            attributes += "__attribute__((annotate(\"" +
                          at(last + 1).getIdentifierInfo()->getName().str() + "\")))";
            last += 2;
        } while (at(last).is(tok::comma));
        /* `host` alone may be a variable, in a subscript or a lambda's captures. */
        bool names_core = is_word(next + 1, "aicore") || last > next + 2;
        if (at(last).isNot(tok::r_square) || !names_core)
            return false;
        add(attributes);
        next = last + 1;
        return true;
    }

    /* Goes back from the end of the output over one name with its template arguments. */
    size_t start_of_name(size_t end) const
    {
        size_t index = end;
        for (int angles = 0, depth = 0; index > 0;) {
            const Token &token = output[--index];
            depth += nesting_of(token);
            angles += depth == 0 ? angles_closed_by(token) - int{token.is(tok::less)} : 0;
            if (token.is(tok::semi) || (depth == 0 && angles == 0 && token.isNot(tok::less)))
                break;
        }
        return index;
    }

    size_t start_of_callee() const
    {
        size_t start = start_of_name(output.size());
        while (start > 0 && output[start - 1].isOneOf(tok::coloncolon, tok::period, tok::arrow)) {
            bool has_scope =
                start > 1 && output[start - 2].isOneOf(tok::identifier, tok::kw_this, tok::greater,
                                                       tok::greatergreater);
            start = has_scope ? start_of_name(start - 1) : start - 1;
        }
        return output[start].is(tok::l_square) ? start_of_name(start) : start;
    }

    /* Returns the index of the bracket that opens a launch's arguments, or 0. */
    size_t find_arguments(size_t configuration) const
    {
        int angles = 0;
        for (size_t i = configuration; !at(i).isOneOf(tok::semi, tok::eof); i = after(i)) {
            if (angles >= 3 && at(i).is(tok::l_paren))
                return i;
            angles = angles_closed_by(at(i)) ? angles + angles_closed_by(at(i)) : 0;
        }
        return 0;
    }

    void copy_configuration(size_t first, size_t arguments)
    {
        size_t end = arguments;
        int angles = 0;
        while (angles < 3)
            angles += angles_closed_by(at(--end));
        copy(first, end);
        add(std::string(angles - 3, '>'));
    }

    /* The configuration is noted, and then the kernel's stub is called. A core sees no launch. */
    bool take_launch()
    {
        if (at(next).isNot(tok::lessless) || at(next + 1).isNot(tok::less) || output.empty() ||
            output.back().is(tok::kw_operator))
            return false;
        size_t arguments = find_arguments(next + 2);
        if (!arguments)
            return false;
        size_t start = start_of_callee();
        std::vector<Token> callee(output.begin() + ptrdiff_t(start), output.end());
        output.resize(start);
        if (is_device(side)) {
            add("void()");
        } else {
            add("(::npupool::configure_launch(");
            copy_configuration(next + 2, arguments);
            add("),");
            output.insert(output.end(), callee.begin(), callee.end());
            copy(arguments, after(arguments));
            add(")");
        }
        next = after(arguments);
        return true;
    }

    /* Returns the index after the qualifier that starts at `index`, or `index` if it is another. */
    size_t after_qualifier(size_t index, StringRef macro) const
    {
        bool is_qualifier = at(index).is(tok::kw___attribute) &&
                            at(index).getLocation().isMacroID() &&
                            preprocessor.getImmediateMacroName(at(index).getLocation()) == macro;
        return is_qualifier ? after(index + 1) : index;
    }

    size_t after_bounds(size_t index) const
    {
        while (at(index).is(tok::l_square))
            index = after(index);
        return index;
    }

    /* __ubuf__ TYPE NAME[N], OTHER[M]; */
    bool take_local_array()
    {
        size_t type = after_qualifier(next, "__ubuf__"), name = type;
        if (type == next || output.empty() ||
            !output.back().isOneOf(tok::semi, tok::l_brace, tok::r_brace))
            return false;
        while (at(name + 1).getKind() == tok::coloncolon ||
               (!at(name + 1).isAnnotation() && at(name + 1).getIdentifierInfo()))
            name++;
        size_t type_end = name, end = name;
        for (; at(end).is(tok::identifier) && at(end + 1).is(tok::l_square); end++) {
            end = after_bounds(end + 1);
            if (at(end).isNot(tok::comma))
                break;
        }
        if (name == type || at(end).isNot(tok::semi) || end == name)
            return false;
        for (; name < end; name = after_bounds(name + 1) + 1) {
            std::string array = at(name).getIdentifierInfo()->getName().str();
            add("::npupool::LocalArray<");
            copy(type, type_end);
            copy(name + 1, after_bounds(name + 1));
            add(llvm::formatv("> npupool_{0}; auto &{0} = npupool_{0}.get();", array).str());
        }
        next = end + 1;
        return true;
    }

    /* On a card a string literal lies in __gm__. Here it cannot, so a pointer to text does not. */
    bool take_text_pointer()
    {
        size_t rest = after_qualifier(next, "__gm__");
        if (rest == next || output.size() < 2)
            return false;
        bool follows_const = output.back().is(tok::kw_const);
        bool is_text = follows_const ? at(rest).is(tok::kw_char)
                                     : at(rest).is(tok::kw_const) && at(rest + 1).is(tok::kw_char);
        if (!is_text || output[output.size() - (follows_const ? 2 : 1)].is(tok::less))
            return false;
        next = rest;
        return true;
    }
};

} // namespace

std::vector<Token> dialect_read(Preprocessor &preprocessor, Side side)
{
    return Translator(preprocessor, side).translate();
}
