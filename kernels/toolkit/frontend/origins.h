/* Whose code a declaration is, and where its marks say that it runs. */
#ifndef TOOLKIT_FRONTEND_ORIGINS_H
#define TOOLKIT_FRONTEND_ORIGINS_H

#include <clang/AST/Attr.h>
#include <clang/AST/Decl.h>
#include <llvm/ADT/DenseMap.h>

enum class Origin {
    USER,
    TOOLKIT,
    SYSTEM,
};

/* It goes by the files themselves, so no #line or pragma can pass a user's code off as ours. */
class Origins
{
public:
    Origins(const clang::SourceManager &sources, std::string include_folder);

    /* Of the file in which the token is written, which for a macro's token is the macro's. */
    Origin of(clang::SourceLocation place);
    /* Of the function's body, if it has one. */
    Origin of(const clang::FunctionDecl *function);
    /* Tells whether this is one of the calls by which the toolkit's headers reach the model. */
    bool is_model_call(const clang::FunctionDecl *function);

private:
    const clang::SourceManager &sources;
    std::string include_folder;
    llvm::DenseMap<clang::FileID, Origin> known;
};

/* The marks are "global", "aicore", "host" and "cores": see ascendc/language.h. */
const clang::AnnotateAttr *find_mark(const clang::FunctionDecl *function, llvm::StringRef name);
bool is_kernel(const clang::FunctionDecl *function);
/* A lambda runs where the function around it does. */
bool is_marked_for_device(const clang::FunctionDecl *function);

#endif
