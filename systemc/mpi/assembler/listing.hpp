#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace ouro::mpi {

struct Line {
    enum class Kind : std::uint8_t { other, label, instruction };

    std::string_view text;
    Kind kind = Kind::other;    ///< A label is one that code may jump to.
    std::string_view mnemonic;  ///< Without prefixes.
    std::string_view operands;
    bool is_repeated = false;  ///< By `rep`.
    bool is_by_hand = false;   ///< Inline assembly.

    [[nodiscard]] bool is_call() const { return mnemonic == "call" || mnemonic == "callq"; }
    [[nodiscard]] bool is_jump() const { return mnemonic.starts_with('j'); }
    /// What follows is not reached through it.
    [[nodiscard]] bool is_end() const { return mnemonic.starts_with("ret") || mnemonic == "ud2"; }
    /// It runs as often as %rcx says.
    [[nodiscard]] bool is_string_loop() const {
        return is_repeated && (mnemonic.starts_with("movs") || mnemonic.starts_with("stos"));
    }
    /// The symbol that a call or a jump names.
    [[nodiscard]] std::string_view target() const;
};

/// A compiler's x86-64 assembly text, line by line.
class Listing {
public:
    explicit Listing(std::string_view text);

    [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
    [[nodiscard]] bool defines(std::string_view symbol) const { return labels_.contains(symbol); }
    /// True if no code reads what the processor's flags hold just before that line.
    [[nodiscard]] bool are_flags_dead(std::size_t line) const;

private:
    [[nodiscard]] std::size_t first_instruction(std::size_t line) const;
    bool may_read_flags(std::size_t line, bool only_carry, int& budget) const;

    std::vector<Line> lines_;
    std::unordered_map<std::string_view, std::size_t> labels_;
};

}  // namespace ouro::mpi
