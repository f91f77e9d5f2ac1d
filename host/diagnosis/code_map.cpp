#include "diagnosis/code_map.hpp"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fmt/format.h>

#include <boost/core/demangle.hpp>
#include <filesystem>
#include <map>
#include <set>
#include <string_view>
#include <vector>

namespace ouro::diagnosis {
namespace {

/// Too little for a loop that counts its instructions.
constexpr Dwarf_Addr tiny_bytes = 24;

/// Without what the compiler appends to its own versions of a function: "f.part.0", "f(int) [clone .cold]".
std::string source_name(const std::string& symbol) {
    const bool is_demangled = symbol.find('(') != std::string::npos;
    return symbol.substr(0, symbol.find(is_demangled ? " [clone" : "."));
}

/// The entry that all copies of a function share.
Dwarf_Off origin_of(Dwarf_Die entry) {
    Dwarf_Attribute attribute;
    dwarf_formref_die(dwarf_attr(&entry, DW_AT_abstract_origin, &attribute), &entry);
    return dwarf_dieoffset(&entry);
}

std::string function_name(Dwarf_Die entry) {
    Dwarf_Attribute attribute;
    if (const char* mangled = dwarf_formstring(dwarf_attr_integrate(&entry, DW_AT_linkage_name, &attribute))) {
        return boost::core::demangle(mangled);
    }
    const char* name = dwarf_diename(&entry);
    return name == nullptr ? "" : name;
}

/// Empty if the entry does not say.
std::string_view file_in(Dwarf_Die entry, unsigned attribute_name) {
    Dwarf_Attribute attribute;
    Dwarf_Word index = 0;
    Dwarf_Die unit;
    Dwarf_Files* files = nullptr;
    if (dwarf_formudata(dwarf_attr_integrate(&entry, attribute_name, &attribute), &index) != 0 ||
        dwarf_getsrcfiles(dwarf_diecu(&entry, &unit, nullptr, nullptr), &files, nullptr) != 0) {
        return {};
    }
    const char* file = dwarf_filesrc(files, index, nullptr, nullptr);
    return file == nullptr ? "" : file;
}

bool is_from_system_header(Dwarf_Die function) {
    return mpi::is_system_header(file_in(function, DW_AT_decl_file));
}

std::string site_of_call(Dwarf_Die entry) {
    Dwarf_Attribute attribute;
    Dwarf_Word line = 0;
    dwarf_formudata(dwarf_attr(&entry, DW_AT_call_line, &attribute), &line);
    return fmt::format("{}:{}", std::filesystem::path(file_in(entry, DW_AT_call_file)).filename().string(), line);
}

}  // namespace

/// The inlined calls of each compilation unit, read when an address first falls into it.
class CodeMap::Inlining {
public:
    explicit Inlining(Dwarf* dwarf) : dwarf_(dwarf) {}

    /// Corrects a place that names the compiled function and the innermost line.
    void refine(mpi::Address address, CodePlace& place) {
        // Clang writes no index of its units' addresses.
        Dwarf_Die root;
        Dwarf_CU* next = nullptr;
        do {
            if (dwarf_get_units(dwarf_, next, &next, nullptr, nullptr, &root, nullptr) != 0) return;
        } while (dwarf_haspc(&root, address) <= 0);
        const auto [found, is_new] = units_.try_emplace(dwarf_dieoffset(&root));
        Unit& unit = found->second;
        if (is_new) unit.read(root, 0);
        for (const Piece& piece : unit.pieces) {
            if (address < piece.start || address >= piece.end) continue;
            const Call& call = unit.calls[piece.call];
            place.file = std::filesystem::path(file_in(call.entry, DW_AT_decl_file)).filename();
            if (!call.is_inlined) {
                place.is_library = is_from_system_header(call.entry);
                return;
            }
            if (!unit.is_helper(call)) {
                place.function = function_name(call.entry);
                return;
            }
            place.site = site_of_call(call.entry);
        }
    }

private:
    /// An inlined call, or the compiled function around such calls.
    struct Call {
        Dwarf_Die entry;
        bool is_inlined;
        Dwarf_Addr bytes = 0;
    };

    struct Piece {
        Dwarf_Addr start;
        Dwarf_Addr end;
        std::size_t call;
    };

    struct Unit {
        std::vector<Call> calls;
        std::vector<Piece> pieces;  ///< Inner calls come before those around them.
        std::map<Dwarf_Off, std::set<Dwarf_Off>> callers;

        void read(Dwarf_Die parent, Dwarf_Off caller) {
            Dwarf_Die entry;
            for (int status = dwarf_child(&parent, &entry); status == 0; status = dwarf_siblingof(&entry, &entry)) {
                const int tag = dwarf_tag(&entry);
                // Types are most of a C++ unit, and hold code only where they are local to a function.
                if (caller == 0 && (tag == DW_TAG_class_type || tag == DW_TAG_structure_type)) continue;
                const bool is_function = tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine;
                read(entry, is_function ? origin_of(entry) : caller);
                if (!is_function) continue;
                Call call{entry, tag == DW_TAG_inlined_subroutine};
                if (call.is_inlined) callers[origin_of(entry)].insert(caller);
                Piece piece{.call = calls.size()};
                Dwarf_Addr base = 0;
                for (ptrdiff_t next = 0; (next = dwarf_ranges(&entry, next, &base, &piece.start, &piece.end)) > 0;) {
                    pieces.push_back(piece);
                    call.bytes += piece.end - piece.start;
                }
                if (call.bytes > 0) calls.push_back(call);
            }
        }

        [[nodiscard]] bool is_helper(const Call& call) const {
            return call.bytes < tiny_bytes || callers.at(origin_of(call.entry)).size() > 1 ||
                   is_from_system_header(call.entry);
        }
    };

    Dwarf* dwarf_;
    std::map<Dwarf_Off, Unit> units_;
};

CodeMap::CodeMap(std::shared_ptr<const mpi::Symbols> symbols) : symbols_(std::move(symbols)) {}

CodeMap::~CodeMap() = default;

CodePlace CodeMap::locate(mpi::Address address) {
    const std::string symbol = symbols_->function(address);
    if (symbol.empty()) return {"code without symbols in " + symbols_->file_name(address), "", "", true};
    CodePlace place{source_name(symbol), symbols_->innermost_site(address)};
    if (place.site == symbol) place.site = place.function;
    auto& inlining = inlining_[mpi::module_of(address)];
    if (!inlining) inlining = std::make_unique<Inlining>(symbols_->dwarf(address));
    inlining->refine(mpi::offset_of(address), place);
    return place;
}

}  // namespace ouro::diagnosis
