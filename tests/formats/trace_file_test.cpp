#include "formats/trace_file.hpp"

#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "commands/sandbox.hpp"
#include "formats/csv_reader.hpp"

namespace ouro {
namespace {

struct TraceFileFixture : test::Sandbox {
    /// The last row as "destinations/after", or the complaint from the line's number on.
    std::string last_row_of(const std::string& text, const Torus& torus = Torus({64, 32})) {
        try {
            const Trace trace = read_trace(write("t.csv", text), torus);
            std::string row;
            for (const Node node : trace[trace.size() - 1].destinations) row += fmt::format("{} ", number(node));
            row += '/';
            for (const Wait& wait : trace[trace.size() - 1].after) row += fmt::format(" {}", wait.message);
            return row;
        } catch (const BadInput& error) {
            const std::string complaint = error.what();
            return complaint.substr(complaint.find("t.csv") + 6);
        }
    }

    std::string header = "cycle,source,destinations,bytes,after\n";
};

BOOST_FIXTURE_TEST_SUITE(trace_file, TraceFileFixture)

BOOST_AUTO_TEST_CASE(thousands_in_a_list_are_one_number_or_a_refusal) {
    std::string rows = header;
    for (int row = 0; row < 1200; ++row) rows += "0,0,1,8\n";
    const std::string no_break = "\xC2\xA0";
    for (const auto& [row, expected] : std::initializer_list<std::pair<std::string, std::string>>{
             {R"(0,0,"1,024",8,"1,030")", "1024 / 1030"},
             {R"(0,0,"1,024 7 2,000",8,)", "1024 7 2000 /"},
             {"0,0,1 024,8,1'124", "1024 / 1124"},
             {"0,0,1" + no_break + "124,8,", "1124 /"},
             {"0,0,1 124,8,1 124", "1 124 / 1 124"},
             {R"(0,0,"5,124",8,"1, 124")", "5 124 / 1 124"},
             {R"(0,0,"1,124",8,)", "1202: destinations: this may be a list, or the one number 1124"},
             {R"(0,0,1,8,"1,124")", "1202: after: this may be a list, or the one number 1124"},
             {"0,0,1 124,2 048,", "1202: destinations: this may be a list"},
             {"0,0,1.000,8,", "1202: destinations: \"1.000\" can be read in two ways"},
         }) {
        BOOST_TEST(last_row_of(rows + row).substr(0, expected.size()) == expected);
    }
    BOOST_TEST(
        last_row_of("cycle;source;destinations;bytes\n0;0;5,0;8").starts_with("2: destinations: \"5,0\" can be"));
    BOOST_TEST(last_row_of(header + R"(0,0,"1,024",8,)", Torus({8, 8})).starts_with("2: node 1024 is not on"));
}

BOOST_AUTO_TEST_CASE(joined_files_are_read_unless_their_rows_count_messages) {
    BOOST_TEST(last_row_of(header + "0,0,1,8,\n0,1,2,8,0\n" + header + "0,4,5,8,\n") == "5 /");
    BOOST_TEST(last_row_of(header + "0,0,1,8,\n" + header + "0,4,5,8,\n0,5,6,8,0\n").starts_with("5: line 3 repeats"));
}

BOOST_AUTO_TEST_CASE(fraction_that_could_be_thousands_is_refused_where_both_would_fit) {
    const auto weight = [&](const std::string& text, double most) {
        double value = 0;
        read_csv(write("w.csv", text), {{"a", "weight"}},
                 [&](const CsvRow& row) { value = row.real("weight", 0, most); });
        return value;
    };
    BOOST_TEST(weight("a;weight\n0;1,250", 1e9) == 1.25);
    BOOST_TEST(weight("a,weight\n0,\"1,250\"", 1e9) == 1250);
    BOOST_TEST(weight("a\tweight\n0\t1,250", 1000) == 1.25);
    BOOST_CHECK_THROW(weight("a\tweight\n0\t1,250", 1e9), BadInput);
    BOOST_TEST(weight("a;weight\n0;1.640,5", 1e9) == 1640.5);
    BOOST_TEST(weight("a;weight\n0;1 640,5", 1e9) == 1640.5);
    BOOST_TEST(weight("a,weight\n0,\"1,640.5\"", 1e9) == 1640.5);
    BOOST_CHECK_THROW(weight("a;weight\n0;1.250", 1e9), BadInput);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace ouro
