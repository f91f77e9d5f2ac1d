#include "formats/csv_writer.hpp"

#include <csv.h>

#include <ostream>

namespace ouro {

CsvWriter::CsvWriter(std::ostream& out, std::initializer_list<std::string_view> header) : out_(out) {
    for (const auto name : header) cell(name);
    end_row();
}

void CsvWriter::cell(std::string_view text) {
    const bool like_formula = text.find_first_of("=+-@\t\r") == 0;
    const auto guarded = (like_formula ? "'" : "") + std::string(text);
    if (guarded.find_first_of(",;\"\t\r\n") == std::string::npos) {
        row_ += guarded;
    } else {
        std::string escaped(csv_write(nullptr, 0, guarded.data(), guarded.size()), '\0');
        csv_write(escaped.data(), escaped.size(), guarded.data(), guarded.size());
        row_ += escaped;
    }
    row_ += ',';
}

void CsvWriter::end_row() {
    if (!row_.empty()) row_.back() = '\n';
    out_ << row_;
    row_.clear();
}

}  // namespace ouro
