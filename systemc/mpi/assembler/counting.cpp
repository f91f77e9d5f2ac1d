#include "mpi/assembler/counting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "mpi/assembler/listing.hpp"

namespace ouro::mpi {
namespace {

/// In instructions. The length is the function's third argument.
struct LibraryCost {
    int each_call = 0;
    int each_256_bytes = 0;
    int longest = 0;  ///< If not 0, a longer call takes an instruction for each byte.
};

LibraryCost cost_of(std::string_view function) {
    static const std::map<std::string_view, LibraryCost> costs{
#include "mpi/assembler/library_costs.inc"
    };
    if (function == "_Znwm" || function == "_Znam") function = "malloc";  // new, new[]
    // _FORTIFY_SOURCE's, such as __memcpy_chk.
    if (function.starts_with("__") && function.ends_with("_chk")) function = function.substr(2, function.size() - 6);
    const auto found = costs.find(function);
    return found == costs.end() ? LibraryCost() : found->second;
}

// Code may keep data in the 128 bytes below the stack pointer, so all of these step over them.
constexpr std::string_view subtract_and_check = R"(	subq ${0}, ouro_countdown(%rip)
	jns .Louro{1}
	leaq -128(%rsp), %rsp
	call ouro_ran_out
	leaq 128(%rsp), %rsp
.Louro{1}:
)";

constexpr std::string_view subtract_keeping_flags = R"(	leaq -128(%rsp), %rsp
	pushq %rax
	movq ouro_countdown(%rip), %rax
	notq %rax
	leaq {}, %rax
	notq %rax
	movq %rax, ouro_countdown(%rip)
	popq %rax
	leaq 128(%rsp), %rsp
)";

// Only before a call, which spoils %r11 and the flags anyway.
constexpr std::string_view subtract_by_length = R"(	imulq ${0}, %rdx, %r11
	shrq $8, %r11
	cmpq ${1}, %rdx
	cmovaq %rdx, %r11
	subq %r11, ouro_countdown(%rip)
)";

// A call in place of a jump. It passes on as many arguments on the stack as any MPI function has.
constexpr std::string_view call_and_return = R"(	.rept 7
	pushq 56(%rsp)
	{1}.cfi_adjust_cfa_offset 8
	.endr
	call {0}@PLT
	addq $56, %rsp
	{1}.cfi_adjust_cfa_offset -56
	ret
)";

/// Reports name the line of such a call, which a jump would leave no trace of.
bool needs_return_address(std::string_view function) {
    return function.starts_with("MPI_") || function.starts_with("PMPI_") || function == "sleep" || function == "usleep";
}

// The linker keeps one copy. Without Ouro's library nobody refills the countdown, and the code runs all the same.
constexpr std::string_view countdown_and_its_end = R"(	.att_syntax
	.section {},"awG",@progbits,ouro_countdown,comdat
	.balign 8
	.weak ouro_countdown
	.hidden ouro_countdown
ouro_countdown:
	.quad 0
	.section .text.ouro_ran_out,"axG",@progbits,ouro_ran_out,comdat
	.weak ouro_ran_out, ouro_tick
	.hidden ouro_ran_out
	.type ouro_ran_out, @function
ouro_ran_out:
	.cfi_startproc
	.cfi_def_cfa_offset 136
	.cfi_offset %rip, -136
	pushq %rdi
	.cfi_def_cfa_offset 144
	leaq ouro_countdown(%rip), %rdi
	cmpq $0, ouro_tick@GOTPCREL(%rip)
	je 1f
	call *ouro_tick@GOTPCREL(%rip)
	jmp 2f
1:	movq $0x7fffffff, (%rdi)
2:	popq %rdi
	.cfi_def_cfa_offset 136
	ret
	.cfi_endproc
	.size ouro_ran_out, .-ouro_ran_out
)";

class Counter {
public:
    explicit Counter(std::string_view assembly)
        : listing_(assembly),
          lines_(listing_.lines()),
          has_unwind_tables_(assembly.find(".cfi_startproc") != std::string_view::npos) {}

    std::string rewritten() {
        for (std::size_t line = 0; line < lines_.size(); ++line) {
            const Line& here = lines_[line];
            if (here.is_by_hand) {
                if (!block_.empty()) by_hand_ += here.kind == Line::Kind::instruction;
                continue;
            }
            if (here.kind == Line::Kind::label) end_block();
            if (here.kind != Line::Kind::instruction) continue;
            block_.push_back(line);
            if (here.is_call() || here.is_jump() || here.is_end()) end_block();
        }
        end_block();
        return joined() + fmt::format(countdown_and_its_end, countdown_section);
    }

private:
    void end_block() {
        if (block_.empty()) return;
        const Line& last = lines_[block_.back()];
        const bool calls_library =
            (last.is_call() || last.mnemonic.starts_with("jmp")) && !listing_.defines(last.target());
        const LibraryCost cost = calls_library ? cost_of(last.target()) : LibraryCost();
        const std::size_t instructions = block_.size() + std::exchange(by_hand_, 0) + cost.each_call;

        if (const auto free = std::ranges::find_if(block_, [&](std::size_t line) { return can_spoil_flags(line); });
            free != block_.end()) {
            before_[*free] += fmt::format(subtract_and_check, instructions, *free);
        } else if (!last.mnemonic.starts_with("endbr")) {
            before_[block_.front()] += fmt::format(subtract_keeping_flags, fmt::format("{}(%rax)", instructions));
        }
        for (const std::size_t line : block_) {
            if (lines_[line].is_string_loop()) before_[line] += fmt::format(subtract_keeping_flags, "(%rax,%rcx)");
        }
        if (cost.each_256_bytes > 0) {
            before_[block_.back()] +=
                fmt::format(subtract_by_length, cost.each_256_bytes, cost.longest > 0 ? cost.longest : -1);
        }
        if (calls_library && last.is_jump() && needs_return_address(last.target())) {
            before_[block_.back()] += fmt::format(call_and_return, last.target(), has_unwind_tables_ ? "" : "#");
        }
        block_.clear();
    }

    /// The linker rewrites the instructions that find a thread's variable, and needs them side by side.
    [[nodiscard]] bool can_spoil_flags(std::size_t line) const {
        const auto position = std::ranges::lower_bound(block_, line);
        if (position != block_.begin()) {
            const Line& before = lines_[*std::prev(position)];
            if (before.mnemonic.empty() || lines_[line].operands.find("__tls_get_addr") != std::string_view::npos)
                return false;
        }
        return !lines_[line].mnemonic.starts_with("endbr") && listing_.are_flags_dead(line);
    }

    [[nodiscard]] std::string joined() const {
        std::string text;
        std::string_view syntax;
        auto next = before_.begin();
        for (std::size_t line = 0; line < lines_.size(); ++line) {
            std::string_view own = lines_[line].text;
            if (!lines_[line].is_by_hand && own.find("\t.intel_syntax") == 0) syntax = own;
            if (next != before_.end() && next->first == line) {
                const std::string& added = (next++)->second;
                text += syntax.empty() ? added : fmt::format("\t.att_syntax\n{}{}\n", added, syntax);
            }
            text.append(own).push_back('\n');
        }
        return text;
    }

    Listing listing_;
    const std::vector<Line>& lines_;
    bool has_unwind_tables_;
    std::vector<std::size_t> block_;  ///< The lines of its instructions so far.
    std::size_t by_hand_ = 0;
    std::map<std::size_t, std::string> before_;
};

}  // namespace

std::string with_counting(std::string_view assembly) {
    return Counter(assembly).rewritten();
}

}  // namespace ouro::mpi
