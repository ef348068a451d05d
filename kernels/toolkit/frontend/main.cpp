/*
 * npu-cc: compiles one Ascend C source for the CPU model, with clang's libraries. bisheng and
 * npu-opbuild run it. The source is read once for the host and once for each kind of core that
 * could tell itself apart. What the cores run is then surveyed and confined, and all is joined in
 * one object.
 *
 * npu-cc SOURCE -o OUTPUT [--soc=CHIP] [--lenient] [--manual-sync] [--launcher-headers=FOLDER]
 *        [--operator] [--forbid=CALL]... [FLAG OF CLANG]...
 * npu-cc -    (reads such arguments from its standard input, each ended by a NUL. That is
 *              a socket, to which it sends a byte once it has succeeded)
 * npu-cc --precompile
 *
 * With --operator, the output is a shared library that holds a framework project's kernel. It exits
 * with 1 for a fault of the source, and aborts at one of its own or of the machine.
 */
#include <iostream>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>
#include <sys/socket.h>
#include <unistd.h>

#include "kernels/toolkit/frontend/confine.h"
#include "kernels/toolkit/frontend/object.h"
#include "kernels/toolkit/frontend/programs.h"
#include "kernels/toolkit/frontend/reading.h"
#include "kernels/toolkit/frontend/survey.h"

bool Request::keeps_variables() const
{
    return llvm::any_of(flags, [](llvm::StringRef flag) {
        return llvm::is_contained({"-g", "-g2", "-g3", "-ggdb"}, flag);
    });
}

static std::string toolkit_path(const char *name)
{
    llvm::SmallString<256> path;
    llvm::sys::fs::real_path("/proc/self/exe", path);
    return (llvm::sys::path::parent_path(llvm::sys::path::parent_path(path)) + "/" + name).str();
}

static std::vector<std::string> read_words(char **arguments)
{
    std::vector<std::string> words;
    for (; *arguments; arguments++) {
        if (words.empty() && llvm::StringRef(*arguments) == "-")
            for (std::string word; std::getline(std::cin, word, '\0');)
                words.push_back(word);
        else
            words.emplace_back(*arguments);
    }
    return words;
}

static Request read_request(const std::vector<std::string> &words)
{
    Request request;
    request.include_folder = toolkit_path("include");
    request.source = words.front();
    for (size_t i = 1; i < words.size(); i++) {
        llvm::StringRef word = words[i];
        if (word == "-o" && i + 1 < words.size())
            request.output = words[++i];
        else if (word.consume_front("--soc="))
            request.chip = soc_find(word.data()) ?: request.chip;
        else if (word.consume_front("--forbid="))
            request.forbidden_calls.push_back(word.str());
        else if (word.consume_front("--launcher-headers="))
            request.launcher_folder = word.str();
        else if (word == "--lenient")
            request.is_lenient = true;
        else if (word == "--operator")
            request.is_operator = true;
        else if (word == "--manual-sync")
            request.syncs_manually = true;
        else
            request.flags.push_back(word.str());
    }
    return request;
}

static bool precompile(Request request, llvm::LLVMContext &context)
{
    request.precompiles = true;
    request.source = request.include_folder + "/npupool/operator_kernel.h";
    request.output = "-";
    unsigned cores_done = 0;
    for (request.chip = SOCS; request.chip < SOCS + SOC_COUNT; request.chip++) {
        if (!(cores_done & request.chip->family->core) && !Reader(request, context).precompile())
            return false;
        cores_done |= request.chip->family->core;
    }
    return true;
}

static bool needs_cube_reading(const Unit &vector, const Request &request)
{
    bool is_for_vector_cores =
        !vector.kernels.empty() && llvm::all_of(vector.kernels, [](const Kernel &kernel) {
            return kernel.cores.declared == NPU_KERNEL_VECTOR && kernel.cores.keyed.empty();
        });
    return request.chip->family->split_cores && !is_for_vector_cores &&
           (vector.tells_cores_apart || vector.calls_other_sources);
}

static bool add_side(std::vector<Unit> &units, Side side, Reader &reader, const Request &request)
{
    bool follows_host = is_device(side) && !request.is_operator;
    std::optional<Unit> unit =
        reader.read(side, follows_host ? units.front().kernels : std::vector<Kernel>());
    if (!unit || (side != Side::HOST && !survey_unit(*unit, request)))
        return false;
    if (is_device(side))
        confine_unit(*unit, request);
    units.push_back(std::move(*unit));
    return true;
}

static std::unique_ptr<llvm::Module> compile(const Request &request, llvm::LLVMContext &context)
{
    Reader reader(request, context);
    std::vector<Unit> units;
    auto add = [&](Side side) { return add_side(units, side, reader, request); };
    bool is_read = request.is_lenient
                       ? add(Side::LENIENT)
                       : (request.is_operator || add(Side::HOST)) && add(Side::VECTOR) &&
                             (!needs_cube_reading(units.back(), request) || add(Side::CUBE));
    return is_read ? programs_join(std::move(units), request) : nullptr;
}

/* The library has no start-up code, so loading it runs nothing. */
static bool write_library(llvm::Module &module, const std::string &path)
{
    std::string object = path + ".o", libraries = toolkit_path("lib64");
    llvm::ErrorOr<std::string> linker = llvm::sys::findProgramByName("ld.gold");
    if (!linker)
        llvm::report_fatal_error("ld.gold is not installed");
    bool is_written =
        object_write(module, object) &&
        llvm::sys::ExecuteAndWait(*linker, {*linker, "-shared", "--eh-frame-hdr", "-z",
                                            "noexecstack", "-z", "relro", "-z", "now", "-o", path,
                                            object, libraries + "/libnpumodel.so",
                                            "-l:libgcc_s.so.1", "-rpath", libraries}) == 0;
    llvm::sys::fs::remove(object);
    return is_written;
}

int main(int, char **argv)
{
    std::vector<std::string> words = read_words(argv + 1);
    if (words.empty()) {
        llvm::errs() << "usage: npu-cc SOURCE -o OUTPUT [OPTION]... | --precompile\n";
        return 2;
    }
    Request request = read_request(words);
    llvm::LLVMContext context;
    context.setDiscardValueNames(true);
    if (request.source == "--precompile")
        return precompile(request, context) ? 0 : 1;
    std::unique_ptr<llvm::Module> module = compile(request, context);
    bool is_written =
        module && (request.is_operator ? write_library : object_write)(*module, request.output);
    if (is_written && llvm::StringRef(argv[1]) == "-")
        send(STDIN_FILENO, "", 1, MSG_NOSIGNAL);
    /* Taking it all down again would be a tenth of the time. */
    _exit(is_written ? 0 : 1);
}
