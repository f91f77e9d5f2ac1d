#include "formats/values.hpp"

#include <boost/test/unit_test.hpp>

#include "commands/sandbox.hpp"
#include "formats/config_file.hpp"
#include "formats/rank_traffic_file.hpp"

namespace ouro {
namespace {

bool is_one_short_line(const BadInput& error) {
    const std::string_view message = error.what();
    return message.size() < 400 && message.find('\n') == std::string_view::npos;
}

BOOST_AUTO_TEST_CASE(number_is_read_exactly_or_refused) {
    BOOST_TEST(parse_integer("9007199254740993") == 9'007'199'254'740'993);
    BOOST_CHECK_THROW(parse_integer("9007199254740993.0"), BadInput);
    BOOST_CHECK_THROW(parse_integer("+-5", -9, 9), BadInput);
}

BOOST_AUTO_TEST_CASE(complaint_about_a_long_shape_is_short) {
    std::string shape = "65";
    while (shape.size() < 1000) shape += "x1";
    BOOST_CHECK_EXCEPTION(parse_torus(shape), BadInput, is_one_short_line);
}

BOOST_FIXTURE_TEST_CASE(complaint_that_quotes_a_library_is_one_short_line, test::Sandbox) {
    BOOST_CHECK_EXCEPTION(read_config_file(write("cut.toml", "seed = [f\n")), BadInput, is_one_short_line);
    const auto huge = write("huge.json", "{\"format\": " + std::string(1000, '9') + "}");
    BOOST_CHECK_EXCEPTION(read_rank_traffic(huge, 1), BadInput, is_one_short_line);
}

BOOST_FIXTURE_TEST_CASE(deeply_nested_json_is_refused_without_a_crash, test::Sandbox) {
    const auto deep = "{\"a\": " + std::string(300'000, '[') + std::string(300'000, ']') + ", \"b\": 1, \"c\": 2}";
    BOOST_CHECK_EXCEPTION(read_rank_traffic(write("deep.json", deep), 1), BadInput, is_one_short_line);
}

BOOST_AUTO_TEST_CASE(quoted_text_is_cut_between_letters) {
    const std::string start(39, 'a');
    BOOST_TEST(in_quotes(start + "\xC3\xA9") == '"' + start + "...\"");
}

}  // namespace
}  // namespace ouro
