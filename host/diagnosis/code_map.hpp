#pragma once

#include <map>
#include <memory>
#include <string>

#include "mpi/binary/symbols.hpp"

namespace ouro::diagnosis {

struct CodePlace {
    std::string function;
    std::string site;
    std::string file{};       ///< Where the function is declared, which tells it from another of its name.
    bool is_library = false;  ///< Its caller says more: it has no name, or is from a system header, as std::sort is.
};

/// Finds the function that a programmer would say an address lies in.
///
/// That is the innermost, inlined or not, but for inlined helpers: those that are tiny, come from a system header or
/// serve several callers. Their work counts as their caller's, at the line of the call.
class CodeMap {
public:
    explicit CodeMap(std::shared_ptr<const mpi::Symbols> symbols);
    ~CodeMap();

    CodePlace locate(mpi::Address address);

private:
    class Inlining;

    std::shared_ptr<const mpi::Symbols> symbols_;
    std::map<std::size_t, std::unique_ptr<Inlining>> inlining_;  ///< By module.
};

}  // namespace ouro::diagnosis
