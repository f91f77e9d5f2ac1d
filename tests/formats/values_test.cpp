#include "formats/values.hpp"

#include <boost/test/unit_test.hpp>

namespace ouro {
namespace {

BOOST_AUTO_TEST_CASE(number_is_read_exactly_or_refused) {
    BOOST_TEST(parse_integer("9007199254740993") == 9'007'199'254'740'993);
    BOOST_CHECK_THROW(parse_integer("9007199254740993.0"), BadInput);
    BOOST_CHECK_THROW(parse_integer("+-5", -9, 9), BadInput);
}

BOOST_AUTO_TEST_CASE(complaint_about_a_long_shape_is_short) {
    std::string shape = "65";
    while (shape.size() < 1000) shape += "x1";
    BOOST_CHECK_EXCEPTION(parse_torus(shape), BadInput,
                          [](const BadInput& error) { return std::string(error.what()).size() < 100; });
}

BOOST_AUTO_TEST_CASE(quoted_text_is_cut_between_letters) {
    const std::string start(39, 'a');
    BOOST_TEST(in_quotes(start + "\xC3\xA9") == '"' + start + "...\"");
}

}  // namespace
}  // namespace ouro
