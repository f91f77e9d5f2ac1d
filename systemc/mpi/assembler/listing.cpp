#include "mpi/assembler/listing.hpp"

#include <algorithm>
#include <initializer_list>

namespace ouro::mpi {
namespace {

using Words = std::initializer_list<std::string_view>;

bool is_among(std::string_view word, Words words) {
    return std::ranges::find(words, word) != words.end();
}

bool starts_with_any(std::string_view word, Words stems) {
    return std::ranges::any_of(stems, [&](std::string_view stem) { return word.starts_with(stem); });
}

/// With or without the letter for the operands' size.
bool is_sized(std::string_view mnemonic, Words stems) {
    const bool has_size = std::string_view("bwlq").find(mnemonic.back()) != std::string_view::npos;
    return is_among(mnemonic, stems) || (has_size && is_among(mnemonic.substr(0, mnemonic.size() - 1), stems));
}

std::string_view take_word(std::string_view& text) {
    constexpr std::string_view blanks = " \t;";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(blanks));
    text.remove_prefix(word.size());
    return word;
}

/// Not one of those that only debug information and unwind tables name, such as .LVL3 and .Ltmp5.
bool is_jumped_to(std::string_view label) {
    const bool is_numbered = label.find_first_not_of("0123456789", 2) == std::string_view::npos;
    return !label.starts_with(".L") || is_numbered || label.find_first_of("_$") != std::string_view::npos;
}

bool reads_flags(std::string_view mnemonic) {
    return starts_with_any(
        mnemonic, {"set", "cmov", "fcmov", "adc", "adox", "sbb", "rcl", "rcr", "pushf", "lahf", "cmc", "loop"});
}

bool writes_all_flags(std::string_view mnemonic) {
    return is_sized(mnemonic, {"cmp", "test", "add", "sub", "and", "or", "xor", "neg"}) ||
           starts_with_any(mnemonic, {"comis", "ucomis", "vcomis", "vucomis", "fcomi", "fucomi", "ptest", "vptest"});
}

}  // namespace

std::string_view Line::target() const {
    std::string_view rest = operands;
    std::string_view word = take_word(rest);
    if (word.starts_with('*')) word.remove_prefix(1);
    return word.substr(0, word.find('@'));
}

Listing::Listing(std::string_view text) {
    for (bool is_by_hand = false; !text.empty();) {
        Line& line = lines_.emplace_back(Line{text.substr(0, text.find('\n'))});
        text.remove_prefix(std::min(line.text.size() + 1, text.size()));
        std::string_view rest = line.text;
        std::string_view word = take_word(rest);
        if (word == "#APP" || word == "#NO_APP") is_by_hand = word == "#APP";
        line.is_by_hand = is_by_hand;
        if (word.ends_with(':')) {
            word.remove_suffix(1);
            labels_[word] = lines_.size() - 1;
            if (is_jumped_to(word)) line.kind = Line::Kind::label;
            word = take_word(rest);
        }
        for (; is_among(word, {"rep", "repz", "repe", "repnz", "repne", "lock", "notrack", "data16", "rex64"});
             word = take_word(rest)) {
            line.is_repeated = word == "rep";
            line.kind = Line::Kind::instruction;
        }
        if (word.empty() || word.starts_with('.') || word.starts_with('#')) continue;
        if (std::string_view after = rest; take_word(after) == "=") continue;
        line.kind = Line::Kind::instruction;
        line.mnemonic = word;
        line.operands = rest;
    }
}

bool Listing::are_flags_dead(std::size_t line) const {
    int budget = 200;
    return !may_read_flags(line, false, budget);
}

std::size_t Listing::first_instruction(std::size_t line) const {
    while (line < lines_.size() && lines_[line].kind != Line::Kind::instruction) ++line;
    return line;
}

// A jump back to the start shows nothing new.
bool Listing::may_read_flags(std::size_t line, bool only_carry, int& budget) const {
    for (const std::size_t start = line; line < lines_.size(); ++line) {
        const Line& here = lines_[line];
        if (here.mnemonic.empty()) continue;
        if (--budget < 0 || here.is_by_hand || reads_flags(here.mnemonic)) return true;
        if (writes_all_flags(here.mnemonic) || here.is_call() || here.is_end()) return false;
        only_carry = only_carry || is_sized(here.mnemonic, {"inc", "dec"});
        if (!here.is_jump()) continue;

        const bool is_conditional = !here.mnemonic.starts_with("jmp");
        const bool ignores_carry = is_among(here.mnemonic, {"je", "jne", "js", "jns", "jl", "jle", "jg", "jge"});
        if (is_conditional && !(only_carry && ignores_carry)) return true;
        const auto target = labels_.find(here.target());
        if (target == labels_.end()) {
            // A jump through a table stays in the function. One to a name is a tail call.
            if (here.operands.find_first_of("*[") != std::string_view::npos || here.target().size() <= 3) return true;
        } else if (const std::size_t next = first_instruction(target->second); next != start) {
            if (may_read_flags(next, only_carry, budget)) return true;
        }
        if (!is_conditional) return false;
    }
    return false;
}

}  // namespace ouro::mpi
