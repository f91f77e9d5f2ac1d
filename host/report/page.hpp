#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/json_result.hpp"
#include "formats/text_table.hpp"

namespace ouro {

/// Text that stays text between the tags of HTML or SVG.
std::string as_markup(std::string_view text);

/// A report: one HTML file that needs no other, and no network. All text that it is given stays text.
class Page {
public:
    void heading(std::string_view text);
    void paragraph(std::string_view text);
    /// The first row names the columns.
    void table(const std::vector<Row>& rows);
    /// A table behind a line that opens it.
    void folded_table(std::string_view summary, const std::vector<Row>& rows);

    /// In the browser, calls `figures[kind](element, data)`. page.js has the kinds "chart" and "choice".
    void figure(std::string_view kind, const Json& data);
    /// Our own JavaScript, which adds a kind of figure. It is included once, however often it is given.
    void script(std::string_view source);

    /// The whole file. Its foot says which Ouro and which RTL made it.
    [[nodiscard]] std::string html(std::string_view title) const;

private:
    std::string body_;
    std::vector<std::string_view> scripts_;
};

}  // namespace ouro
