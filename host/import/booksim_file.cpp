#include "import/booksim_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <sstream>

#include "formats/text_file.hpp"

namespace ouro {
namespace {

/// Line ends stay, to count lines by.
std::string without_comments(const std::string& text) {
    std::string kept;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) kept += line.substr(0, line.find("//")) + '\n';
    return kept;
}

/// Letters, digits and `others`.
bool is_word(std::string_view text, std::string_view others) {
    return !text.empty() && std::ranges::all_of(text, [&](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 || others.find(letter) != std::string_view::npos;
    });
}

}  // namespace

std::vector<std::string> booksim_items(std::string_view text) {
    if (!text.starts_with('{') || !text.ends_with('}')) return {std::string(text)};
    std::vector<std::string> items(1);
    int depth = 0;
    for (const char letter : text.substr(1, text.size() - 2)) {
        if (letter == '{' || letter == '(') ++depth;
        if (letter == '}' || letter == ')') --depth;
        if (letter == ',' && depth == 0) {
            items.emplace_back();
        } else {
            items.back() += letter;
        }
    }
    return items;
}

BooksimFile::BooksimFile(const std::filesystem::path& file) : file_(file) {
    constexpr std::size_t most_kibibytes = 1024;
    std::istringstream statements(without_comments(read_text_file(file, most_kibibytes)));
    std::size_t line = 1;
    for (std::string statement; std::getline(statements, statement, ';'); line += std::ranges::count(statement, '\n')) {
        const auto setting = trimmed(statement);
        if (setting.empty()) continue;
        const std::size_t own_line = line + std::count(statement.c_str(), setting.data(), '\n');
        const auto equals = std::min(setting.find('='), setting.size());
        const auto name = trimmed(setting.substr(0, equals));
        const auto value = trimmed(setting.substr(std::min(equals + 1, setting.size())));
        if (!is_word(name, "_") || !is_word(value, "_-+/.,(){}") || statements.eof()) {
            throw bad_line(file, own_line,
                           fmt::format("expected a BookSim setting, such as k = 8; and not {}", in_quotes(setting)));
        }
        if (std::ranges::any_of(name, [](unsigned char letter) { return std::isupper(letter) != 0; })) {
            throw bad_line(file, own_line,
                           fmt::format("BookSim's names are in lower case, unlike {}", in_quotes(name)));
        }
        entries_[std::string(name)] = {std::string(value), own_line};
    }
    if (entries_.empty()) throw bad_line(file, 1, "there is no BookSim setting, such as k = 8;");
}

std::string BooksimFile::text(const std::string& name, std::string_view otherwise) {
    const auto entry = entries_.find(name);
    if (entry == entries_.end()) return std::string(otherwise);
    entry->second.is_read = true;
    return booksim_items(entry->second.value).front();
}

int BooksimFile::integer(const std::string& name, int otherwise, int least, int most) {
    return checked(name,
                   [&] { return static_cast<int>(parse_integer(text(name, std::to_string(otherwise)), least, most)); });
}

double BooksimFile::real(const std::string& name, double otherwise, double least, double most) {
    return checked(name, [&] { return parse_real(text(name, fmt::to_string(otherwise)), least, most); });
}

std::vector<int> BooksimFile::integers(const std::string& name, int otherwise, int least, int most) {
    std::vector<int> numbers;
    for (const std::string& item : booksim_items(text(name, std::to_string(otherwise)))) {
        numbers.push_back(checked(name, [&] { return static_cast<int>(parse_integer(item, least, most)); }));
    }
    return numbers;
}

BadInput BooksimFile::refusal(const std::string& name, std::string_view why) const {
    const auto entry = entries_.find(name);
    return bad_line(file_, entry == entries_.end() ? 1 : entry->second.line, fmt::format("{}: {}", name, why));
}

std::vector<std::string> BooksimFile::unread_names() const {
    std::vector<std::string> names;
    for (const auto& [name, entry] : entries_) {
        if (!entry.is_read) names.push_back(name);
    }
    return names;
}

}  // namespace ouro
