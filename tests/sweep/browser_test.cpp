#include <boost/algorithm/string/find_iterator.hpp>
#include <boost/algorithm/string/finder.hpp>
#include <boost/test/unit_test.hpp>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "commands/sandbox.hpp"

namespace ouro {
namespace {

boost::test_tools::assertion_result chromium_is_installed(boost::unit_test::test_unit_id /*suite*/) {
    return std::system("command -v chromium >/dev/null") == 0;
}

struct Browser : test::Sandbox {
    /// Lets the page's scripts run, with no network, and keeps what they have made of its body.
    void open(const std::string& file) {
        const auto outcome = shell(
            "HOME=$PWD timeout 300 chromium --headless --no-sandbox --disable-gpu --disable-background-networking "
            "--no-proxy-server --host-resolver-rules='MAP * ~NOTFOUND' --enable-logging=stderr --dump-dom " +
            file);
        BOOST_REQUIRE_MESSAGE(outcome.exit_code == 0, outcome.err);
        BOOST_TEST(outcome.err.find("CONSOLE") == std::string::npos, outcome.err);
        body = outcome.out.substr(0, outcome.out.find("<footer>"));
    }

    [[nodiscard]] long count(std::string_view text) const {
        return std::distance(boost::make_find_iterator(body, boost::first_finder(text)), {});
    }
    /// Chart.js gives a canvas this style when it takes it over.
    [[nodiscard]] long charts() const { return count("style=\"display: block; box-sizing: border-box;"); }

    std::string body;
};

BOOST_FIXTURE_TEST_SUITE(browser, Browser, *boost::unit_test::precondition(chromium_is_installed))

BOOST_AUTO_TEST_CASE(a_sweeps_page_draws_its_charts_the_model_and_every_link) {
    json("ouro sweep --torus 3x3x2 --traffic uniform,local --cycles 1000 --load 0.1,0.3");
    open("study/report.html");
    BOOST_TEST(charts() == 3);
    BOOST_TEST(count("\"style\":\"dashes\"") == 1);
    BOOST_TEST(count("<path ") == 18 * 6);
}

BOOST_AUTO_TEST_CASE(names_stay_text_in_the_page) {
    shell("mkdir '<' && printf 'cycle,source,destinations,bytes\\n0,0,1,8\\n' | tee '</script><img src=x>' > '<!--&'");
    json("ouro sweep --torus 4 --trace '</script><img src=x>,<!--&'");
    open("study/report.html");
    BOOST_TEST(charts() == 3);
    BOOST_TEST(count("<img") == 0);
    BOOST_TEST(count("<option>trace &lt;/script&gt;&lt;img src=x&gt;</option>") == 2);
    BOOST_TEST(count("<td>trace &lt;!--&amp;</td>") == 1);
}

BOOST_AUTO_TEST_CASE(a_runs_page_marks_the_links_that_its_flow_crosses) {
    write("flows.csv", "source,destination,rate\n0,2,0.5\n");
    json("ouro run --torus 8 --flows flows.csv --cycles 1000 --report run.html");
    open("run.html");
    BOOST_TEST(charts() == 3);
    BOOST_TEST(count("title=\"node ") == 8);
    BOOST_TEST(count(": sent nothing\"") == 7);
    BOOST_TEST(count(": 0.00 flits per cycle</title>") == 14);
    BOOST_TEST(count("<title>node 1 x+: 0.00 ") == 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace ouro
