#pragma once

#include <fmt/format.h>

#include <initializer_list>
#include <iosfwd>
#include <string>
#include <string_view>
#include <type_traits>

namespace ouro {

/// Writes rows with commas between their cells. Text stays text in a spreadsheet, even if it looks like a formula.
class CsvWriter {
public:
    /// Without a header row.
    explicit CsvWriter(std::ostream& out) : out_(out) {}
    CsvWriter(std::ostream& out, std::initializer_list<std::string_view> header);

    template <typename... Cells>
    void row(const Cells&... cells) {
        (cell(cells), ...);
        end_row();
    }

    void cell(std::string_view text);
    template <typename Number, typename = std::enable_if_t<std::is_arithmetic_v<Number>>>
    void cell(Number value) {
        row_ += fmt::to_string(value);
        row_ += ',';
    }
    void end_row();

private:
    std::ostream& out_;
    std::string row_;
};

}  // namespace ouro
