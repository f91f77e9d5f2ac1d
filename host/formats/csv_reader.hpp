#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/number_lists.hpp"
#include "formats/values.hpp"

namespace ouro {

struct CsvColumns {
    std::vector<std::string_view> required;
    std::vector<std::string_view> optional;
};

/// One data row. Its getters take the name of an expected column, and throw BadInput for a cell that does not fit.
class CsvRow {
public:
    struct Header {
        char separator;
        std::vector<std::string> names;
        std::size_t repeated_on = 0;  ///< The last line so far that repeats it, as in files joined end to end.
        /// The last lines so far on which a number had a comma of each meaning.
        std::size_t decimal_comma_on = 0;
        std::size_t thousands_comma_on = 0;
    };

    CsvRow(Header& header, std::span<const std::string> cells, std::size_t line)
        : header_(header), cells_(cells), line_(line) {}

    [[nodiscard]] std::size_t line() const { return line_; }
    [[nodiscard]] const Header& header() const { return header_; }
    /// Empty if the cell is, or if the file lacks that column.
    [[nodiscard]] std::string_view text(std::string_view column) const;
    /// The same, but it may not be empty.
    [[nodiscard]] std::string_view filled(std::string_view column) const;
    [[nodiscard]] std::int64_t integer(std::string_view column, std::int64_t least = 0,
                                       std::int64_t most = no_limit) const;
    [[nodiscard]] double real(std::string_view column, double least, double most) const;
    [[nodiscard]] Node node(std::string_view column, const Torus& torus) const;
    [[nodiscard]] NumberList numbers(std::string_view column) const;

private:
    [[nodiscard]] std::string plain_number(std::string_view column) const;

    Header& header_;
    std::span<const std::string> cells_;
    std::size_t line_;
};

/// Hands each data row to `take`. The header is the first row that names every required column, in any order and
/// letter case, and it shows the separator. Other columns, empty rows and "# " comments are passed over.
/// Throws BadInput, and puts "file:line: " before any that `take` throws.
void read_csv(const std::filesystem::path& file, const CsvColumns& columns,
              const std::function<void(const CsvRow&)>& take);
/// The same, for a file whose `text` has been read.
void parse_csv(const std::filesystem::path& file, std::string_view text, const CsvColumns& columns,
               const std::function<void(const CsvRow&)>& take);

}  // namespace ouro
