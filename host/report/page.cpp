#include "report/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "embedded/chart_js.hpp"
#include "embedded/page_css.hpp"
#include "embedded/page_js.hpp"
#include "fabric/fabric_options.hpp"
#include "formats/values.hpp"

namespace ouro {
namespace {

std::string element(std::string_view tag, std::string_view text) {
    return fmt::format("<{0}>{1}</{0}>", tag, as_markup(text));
}

}  // namespace

std::string as_markup(std::string_view text) {
    // XML takes no control characters, and only UTF-8, which a file's name need not be.
    const auto quoted = Json(on_one_line(text)).dump(-1, ' ', false, Json::error_handler_t::replace);
    auto escaped = Json::parse(quoted).get<std::string>();
    boost::replace_all(escaped, "&", "&amp;");
    boost::replace_all(escaped, "<", "&lt;");
    boost::replace_all(escaped, ">", "&gt;");
    return escaped;
}

void Page::heading(std::string_view text) {
    body_ += element("h2", text) + '\n';
}

void Page::paragraph(std::string_view text) {
    body_ += element("p", text) + '\n';
}

void Page::table(const std::vector<Row>& rows) {
    body_ += "<div class=\"scrolls\"><table>\n";
    for (const auto& row : rows) {
        body_ += "<tr>";
        for (const auto& cell : row) body_ += element(&row == &rows.front() ? "th" : "td", cell);
        body_ += "</tr>\n";
    }
    body_ += "</table></div>\n";
}

void Page::folded_table(std::string_view summary, const std::vector<Row>& rows) {
    body_ += "<details>" + element("summary", summary);
    table(rows);
    body_ += "</details>\n";
}

void Page::figure(std::string_view kind, const Json& data) {
    auto text = data.dump(-1, ' ', false, Json::error_handler_t::replace);
    // Without a "<", no text can end the script element.
    boost::replace_all(text, "<", "\\u003c");
    body_ +=
        fmt::format("<figure data-kind=\"{}\"><script type=\"application/json\">{}</script></figure>\n", kind, text);
}

void Page::script(std::string_view source) {
    if (std::ranges::count(scripts_, source) == 0) scripts_.push_back(source);
}

std::string Page::html(std::string_view title) const {
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
{}
<style>{}</style>
</head>
<body>
{}
{}<footer>Ouro {}, RTL {}, {}-bit flits. Times are in cycles, loads in flits per node per cycle.</footer>
<script>{}</script>
<script>{}{}</script>
</body>
</html>
)",
                       element("title", title), embedded::page_css, element("h1", title), body_, OURO_VERSION,
                       rtl_hash(), flit_bits(), embedded::chart_js, embedded::page_js, fmt::join(scripts_, ""));
}

}  // namespace ouro
