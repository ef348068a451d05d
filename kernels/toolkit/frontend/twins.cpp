#include "kernels/toolkit/frontend/twins.h"

#include <clang/Basic/DiagnosticSema.h>

using namespace clang;

namespace
{

constexpr unsigned COLLISIONS[] = {
    diag::err_redefinition,
    diag::err_member_redeclared,
    diag::err_member_redeclared_in_instantiation,
    diag::err_constructor_redeclared,
    diag::err_ovl_diff_return_type,
    diag::err_ovl_static_nonstatic_member,
    diag::err_param_default_argument_redefinition,
    diag::err_template_param_default_arg_redefinition,
};

class Filter : public DiagnosticConsumer
{
public:
    Filter(DiagnosticsEngine &diagnostics, ArrayRef<Token> source)
        : engine(diagnostics), printer(diagnostics.takeClient()), tokens(source)
    {
        NumErrors = printer->getNumErrors();
        NumWarnings = printer->getNumWarnings();
    }

    void EndSourceFile() override { printer->EndSourceFile(); }

    void HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic &diagnostic) override
    {
        if (level != DiagnosticsEngine::Note)
            is_excused = llvm::is_contained(COLLISIONS, diagnostic.getID()) &&
                         declares_device_function(diagnostic.getLocation());
        if (!is_excused) {
            DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
            printer->HandleDiagnostic(level, diagnostic);
        } else if (getNumErrors() == 0) {
            engine.Reset(true);
        }
    }

private:
    DiagnosticsEngine &engine;
    std::unique_ptr<DiagnosticConsumer> printer;
    ArrayRef<Token> tokens;
    bool is_excused = false; /* The last error was, and so are its notes. */

    static bool ends_head(const Token &token)
    {
        return token.isOneOf(tok::semi, tok::l_brace, tok::r_brace);
    }

    /* Reads the marks in the head of the declaration around this place. */
    bool declares_device_function(SourceLocation place) const
    {
        const Token *token =
            llvm::find_if(tokens, [&](const Token &each) { return each.getLocation() == place; });
        while (token != tokens.end() && token != tokens.begin() && !ends_head(token[-1]))
            token--;
        std::vector<StringRef> marks;
        for (; token != tokens.end() && !ends_head(*token); token++)
            if (token->is(tok::string_literal) && token->getLiteralData())
                marks.emplace_back(token->getLiteralData(), token->getLength());
        return llvm::is_contained(marks, "\"aicore\"") && !llvm::is_contained(marks, "\"host\"") &&
               !llvm::is_contained(marks, "\"global\"");
    }
};

} // namespace

void twins_excuse(DiagnosticsEngine &engine, ArrayRef<Token> tokens)
{
    engine.setClient(new Filter(engine, tokens));
}
