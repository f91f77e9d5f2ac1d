#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <cstring>
#include <sstream>

#include "commands/sandbox.hpp"
#include "formats/csv_reader.hpp"
#include "formats/csv_writer.hpp"

namespace ouro {
namespace {

struct CsvFixture : test::Sandbox {
    /// The rows as "count/rate ", or the complaint from the file's name on.
    std::string rows_of(std::string_view text) {
        std::string rows;
        try {
            read_csv(write("t.csv", text), {{"count", "rate"}}, [&](const CsvRow& row) {
                const auto count = row.integer("count");
                rows += fmt::format("{}/{} ", count, row.real("rate", 0, 1));
            });
        } catch (const BadInput& error) {
            rows = error.what();
            rows.erase(0, rows.find("t.csv"));
        }
        return rows;
    }
};

BOOST_FIXTURE_TEST_SUITE(csv, CsvFixture)

BOOST_AUTO_TEST_CASE(table_as_spreadsheets_save_it_reads_like_the_clean_one) {
    for (const char* text : {
             "count,rate\n3000,0.5\n7,1\n",
             "\xEF\xBB\xBF\"count\",\"rate\"\r\n\"3,000\",0.50\r\n7.0,1",
             "count,rate\n# phase 2,\"halo\n3\xC2\xA0"
             "000,0.5\n# end of halo\"\n7,1\n",
             "count,rate\r3e3,.5\r7,1\r",
             "Rates, by count;\n\nRATE ; Count ;note\n0,5;3 000;\"two\nlines\"\n;;\n1;7;\n",
             "sep=\t\n\tcount\trate\n\t3000\t0.5\t\n# one, two\n\tcount\trate\n\t7\t1\n",
         }) {
        BOOST_TEST(rows_of(text) == "3000/0.5 7/1 ", text << " gave " << rows_of(text));
    }
    std::string utf16 = "\xFF\xFE";
    for (const char letter : std::string_view("count\trate\r\n7\t1\r\n")) utf16 += {letter, '\0'};
    BOOST_TEST(rows_of(utf16) == "7/1 ");
}

BOOST_AUTO_TEST_CASE(name_of_several_words_is_found_however_they_are_joined) {
    for (const std::string name : {"On Cycle", "on-cycle", "OnCycle"}) {
        std::int64_t cycle = 0;
        read_csv(write("t.csv", "rate," + name + "\n1,7\n"), {{"rate"}, {"on_cycle"}},
                 [&](const CsvRow& row) { cycle = row.integer("on_cycle"); });
        BOOST_TEST(cycle == 7);
    }
}

BOOST_AUTO_TEST_CASE(complaint_names_the_line_and_the_cause) {
    for (const auto& [text, complaint] : std::initializer_list<std::pair<const char*, const char*>>{
             {"", "t.csv:1: found no header row; the columns are count,rate"},
             {"title\ncount,rte\n", "t.csv:2: the header row lacks \"rate\""},
             {"count,rate,count\n", "t.csv:1: two columns are named \"count\""},
             {"count,rate\r\n\r\n1.5,0\r\n", "t.csv:3: count: expected a whole number of 0 or more, not \"1.5\""},
             {"count,rate\n1,nan\n", "t.csv:2: rate: expected a number from 0 to 1, not \"nan\""},
             {"count,rate\n#N/A,1\n", "t.csv:2: count: expected a whole number"},
             {"count,rate\n1\n", "t.csv:2: \"rate\" is empty"},
             {"count,rate\n1,0,5\n", "t.csv:2: this row has 3 cells and the header 2"},
             {"count;rate\n3.000;1\n", "t.csv:2: count: \"3.000\" may have decimals or thousands"},
             {"count,rate\n1,\"1\n", "t.csv:2: a quote opens here and never closes"},
             {"count,rate,note\n1,1,\"wide\n2,1,\n3,1,5\"\n", "t.csv:2: a quote opens here and takes in the rows"},
         }) {
        BOOST_TEST(rows_of(text).substr(0, std::strlen(complaint)) == complaint);
    }
}

BOOST_AUTO_TEST_CASE(written_text_stays_text) {
    std::ostringstream out;
    CsvWriter(out, {"a", "b"}).row("=1+1", "say \"x,y\"", -3, 0.25);
    BOOST_TEST(out.str() == "a,b\n'=1+1,\"say \"\"x,y\"\"\",-3,0.25\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace ouro
