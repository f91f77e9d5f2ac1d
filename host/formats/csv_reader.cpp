#include "formats/csv_reader.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <optional>
#include <utility>

#include "formats/text_file.hpp"

namespace ouro {
namespace {

/// Splits lines into cells. A quoted cell may run over several lines.
class CellSplitter {
public:
    explicit CellSplitter(char separator) {
        csv_init(&parser_, CSV_REPALL_NL);
        csv_set_delim(&parser_, separator);
    }
    CellSplitter(const CellSplitter&) = delete;
    CellSplitter& operator=(const CellSplitter&) = delete;
    ~CellSplitter() { csv_free(&parser_); }

    /// True if the line completes a row.
    bool feed(std::string_view line) {
        if (std::exchange(complete_, false)) cells_.clear();
        for (const auto part : {line, std::string_view("\n")}) {
            csv_parse(&parser_, part.data(), part.size(), &add_cell, &end_row, this);
        }
        return complete_;
    }
    [[nodiscard]] const std::vector<std::string>& cells() const { return cells_; }

private:
    static void add_cell(void* text, std::size_t size, void* self) {
        static_cast<CellSplitter*>(self)->cells_.emplace_back(trimmed({static_cast<const char*>(text), size}));
    }
    static void end_row(int /*terminator*/, void* self) { static_cast<CellSplitter*>(self)->complete_ = true; }

    csv_parser parser_{};
    std::vector<std::string> cells_;
    bool complete_ = false;
};

class Lines {
public:
    explicit Lines(std::string_view text) : rest_(text) {}

    std::optional<std::string_view> next() {
        if (rest_.empty()) return std::nullopt;
        const auto line = rest_.substr(0, rest_.find('\n'));
        rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
        ++number_;
        return line;
    }
    [[nodiscard]] std::size_t number() const { return number_; }

private:
    std::string_view rest_;
    std::size_t number_ = 0;
};

/// "on_cycle", "On Cycle" and "OnCycle" are one name.
bool is_same_name(std::string_view one, std::string_view other) {
    const auto letters_of = [](std::string_view name) {
        std::string letters(name);
        std::erase_if(letters, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
        return letters;
    };
    return same_but_for_case(letters_of(one), letters_of(other));
}

std::vector<std::string> as_column_names(std::vector<std::string> cells, const CsvColumns& columns) {
    for (const auto& expected : {columns.required, columns.optional}) {
        for (const auto name : expected) {
            std::ranges::replace_if(
                cells, [&](const auto& cell) { return is_same_name(cell, name); }, name);
        }
    }
    return cells;
}

CsvRow::Header find_header(const std::filesystem::path& file, Lines& lines, const CsvColumns& columns) {
    constexpr std::size_t most_title_lines = 1000;
    auto least_missing = columns.required;
    std::size_t closest_line = 1;
    for (auto line = lines.next(); line && lines.number() <= most_title_lines; line = lines.next()) {
        for (const char separator : {',', ';', '\t', '|'}) {
            CellSplitter splitter(separator);
            splitter.feed(*line);
            auto names = as_column_names(splitter.cells(), columns);
            auto missing = columns.required;
            for (const auto& name : names) std::erase(missing, name);
            if (missing.empty()) return {separator, std::move(names)};
            if (missing.size() < least_missing.size()) {
                least_missing = missing;
                closest_line = lines.number();
            }
        }
    }
    const auto lack = least_missing == columns.required
                          ? "found no header row"
                          : fmt::format("the header row lacks \"{}\"", fmt::join(least_missing, "\" and \""));
    throw bad_line(file, closest_line, fmt::format("{}; the columns are {}", lack, fmt::join(columns.required, ",")));
}

void refuse_repeated_columns(const CsvRow::Header& header, const CsvColumns& columns) {
    for (const auto& expected : {columns.required, columns.optional}) {
        for (const auto name : expected) {
            if (std::ranges::count(header.names, name) > 1) {
                throw BadInput(fmt::format("two columns are named \"{}\"", name));
            }
        }
    }
}

/// A spreadsheet's "#N/A" in the first cell of a row is no comment.
bool is_comment(const std::vector<std::string>& cells) {
    const bool alone = std::all_of(cells.begin() + 1, cells.end(), [](const auto& cell) { return cell.empty(); });
    return cells.front().starts_with(alone ? "#" : "# ");
}

bool holds_data(CsvRow::Header& header, const std::vector<std::string>& cells, std::size_t line) {
    if (std::ranges::all_of(cells, &std::string::empty) || is_comment(cells)) return false;
    if (std::ranges::equal(cells, header.names, is_same_name)) {
        header.repeated_on = line;
        return false;
    }
    for (auto index = header.names.size(); index < cells.size(); ++index) {
        if (cells[index].empty()) continue;
        throw BadInput(fmt::format("this row has {} cells and the header {}; a cell that holds {} needs quotes",
                                   cells.size(), header.names.size(), in_quotes({&header.separator, 1})));
    }
    return true;
}

/// A quote that was meant as text, such as one for inches, would silently swallow rows up to the next one.
void refuse_row_in_quotes(const CsvRow::Header& header, const CsvColumns& columns, std::string_view line) {
    const std::string_view separator(&header.separator, 1);
    const auto numbers = std::ranges::count_if(split_list(line, separator), [](std::string_view cell) {
        return !trimmed(cell).empty() && std::isdigit(static_cast<unsigned char>(trimmed(cell).front())) != 0;
    });
    if (numbers < std::max<std::ptrdiff_t>(std::ssize(columns.required) - 1, 2)) return;
    throw BadInput("a quote opens here and takes in the rows that follow; close it, or write it twice");
}

/// Beside "0,826", "1,030" is hardly a thousand and thirty.
void refuse_commas_of_both_meanings(const CsvRow::Header& header) {
    if (header.decimal_comma_on == 0 || header.thousands_comma_on == 0) return;
    throw BadInput(
        fmt::format("the comma on line {} marks decimals, and that on line {} may mark thousands; write points",
                    header.decimal_comma_on, header.thousands_comma_on));
}

}  // namespace

std::string_view CsvRow::text(std::string_view column) const {
    const std::size_t index = std::ranges::find(header_.names, column) - header_.names.begin();
    return index < std::min(header_.names.size(), cells_.size()) ? cells_[index] : std::string_view();
}

std::string_view CsvRow::filled(std::string_view column) const {
    const auto cell = text(column);
    if (cell.empty()) throw BadInput(fmt::format("\"{}\" is empty", column));
    return cell;
}

/// Spreadsheets that put commas between cells also put them between thousands; for the rest a comma is the point.
std::string CsvRow::plain_number(std::string_view column) const {
    std::string cell(filled(column));
    for (const char mark : {',', '.', ' ', '\''}) {
        const bool may_be_point = (mark == '.' || (mark == ',' && header_.separator != ',')) && cell.size() < 8;
        // "1,640.5" and "1.640,5" have one reading each.
        const auto point = cell.find_last_of(".,");
        const bool has_other_point = point != std::string::npos && cell[point] != mark;
        const auto whole = std::string_view(cell).substr(0, has_other_point ? point : cell.size());
        if ((has_other_point || !may_be_point) && is_in_thousands(whole, mark)) std::erase(cell, mark);
    }
    if (std::ranges::count(cell, ',') == 1) std::ranges::replace(cell, ',', '.');
    return cell;
}

std::int64_t CsvRow::integer(std::string_view column, std::int64_t least, std::int64_t most) const {
    const auto cell = plain_number(column);
    if (is_in_thousands(cell, '.')) {
        throw BadInput(fmt::format("{}: {} may have decimals or thousands; write it in digits alone", column,
                                   in_quotes(text(column))));
    }
    return parsed(column, [&] { return parse_integer(cell, least, most); });
}

double CsvRow::real(std::string_view column, double least, double most) const {
    const auto cell = plain_number(column);
    // Commas between cells go with decimal points, and semicolons with decimal commas. Nothing else tells.
    const char sure_point = header_.separator == ';' ? ',' : '.';
    if (is_in_thousands(cell, '.') && text(column).find(sure_point) == std::string_view::npos &&
        1000 * parse_real(cell, 0, 1000) <= most) {
        throw BadInput(fmt::format("{}: {} may have decimals or thousands; drop the mark, or add a decimal", column,
                                   in_quotes(text(column))));
    }
    const double value = parsed(column, [&] { return parse_real(cell, least, most); });
    const auto typed = text(column);
    if (header_.separator == ',' && std::ranges::count(typed, ',') > 0 && std::ranges::count(typed, '.') == 0) {
        (cell.find('.') == std::string::npos ? header_.thousands_comma_on : header_.decimal_comma_on) = line_;
        refuse_commas_of_both_meanings(header_);
    }
    return value;
}

Node CsvRow::node(std::string_view column, const Torus& torus) const {
    return torus.node(integer(column));
}

NumberList CsvRow::numbers(std::string_view column) const {
    return parsed(column, [&] { return split_numbers(text(column), header_.separator != ','); });
}

void read_csv(const std::filesystem::path& file, const CsvColumns& columns,
              const std::function<void(const CsvRow&)>& take) {
    parse_csv(file, read_text_file(file), columns, take);
}

void parse_csv(const std::filesystem::path& file, std::string_view text, const CsvColumns& columns,
               const std::function<void(const CsvRow&)>& take) {
    Lines lines(text);
    auto header = find_header(file, lines, columns);
    std::size_t row_line = lines.number();
    try {
        refuse_repeated_columns(header, columns);
        CellSplitter splitter(header.separator);
        bool complete = true;
        while (const auto line = lines.next()) {
            // A comment is not CSV, so its quotes open nothing.
            if (complete && trimmed(*line).starts_with("# ")) continue;
            if (complete) row_line = lines.number();
            if (!complete) refuse_row_in_quotes(header, columns, *line);
            complete = splitter.feed(*line);
            if (complete && holds_data(header, splitter.cells(), row_line))
                take(CsvRow(header, splitter.cells(), row_line));
        }
        if (!complete) throw BadInput("a quote opens here and never closes");
    } catch (const BadInput& error) {
        throw bad_line(file, row_line, error.what());
    }
}

}  // namespace ouro
