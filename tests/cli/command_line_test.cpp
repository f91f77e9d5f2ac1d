#include "cli/command_line.hpp"

#include <boost/test/unit_test.hpp>

namespace ouro {
namespace {

using Words = std::vector<std::string>;

struct Launcher {
    Launcher() {
        options.integer("--ranks", ranks, 1, 64, "How many").alias("-n").alias("-np").require();
        options.flag("--quiet", quiet, "Say less");
    }
    std::optional<std::string> read(const Words& arguments) {
        return read_command_line({"launch", "Starts it", "ouro launch -n 2 ./app"}, arguments, options);
    }

    Options options;
    int ranks = 1;
    bool quiet = false;
    Words program;
};

BOOST_FIXTURE_TEST_CASE(words_from_the_program_on_are_passed_through_untouched, Launcher) {
    options.program(program, "The program");
    read({"-np", "4", "./app", "-np", "9", "--quiet", "--", "--help", ""});
    BOOST_TEST(ranks == 4);
    BOOST_TEST(!quiet);
    BOOST_TEST(program == (Words{"./app", "-np", "9", "--quiet", "--", "--help", ""}));
}

BOOST_FIXTURE_TEST_CASE(two_dashes_end_the_options, Launcher) {
    options.program(program, "The program");
    read({"--quiet", "--", "-app", "-n"});
    BOOST_TEST(quiet);
    BOOST_TEST(program == (Words{"-app", "-n"}));
}

BOOST_FIXTURE_TEST_CASE(misspelt_option_is_not_taken_for_the_program, Launcher) {
    options.program(program, "The program");
    BOOST_CHECK_THROW(read({"--rank", "4", "./app"}), BadInput);
}

BOOST_FIXTURE_TEST_CASE(argument_can_be_known_by_its_position, Launcher) {
    std::filesystem::path file;
    options.input("traffic", file, "The traffic");
    read({"--quiet", "run.json", "--ranks=2", "-n", "3"});
    BOOST_TEST(file == "run.json");
    BOOST_TEST(ranks == 3);
}

BOOST_FIXTURE_TEST_CASE(required_option_is_missed_but_not_by_the_help, Launcher) {
    BOOST_TEST(read({"--help"}).value().find("ouro launch -n 2 ./app") != std::string::npos);
    BOOST_CHECK_THROW(options.check(), BadInput);
    options.find("-n")->set("8");
    options.check();
    BOOST_TEST((options.configuration() == Configuration{{"ranks", std::int64_t{8}}, {"quiet", false}}));
}

}  // namespace
}  // namespace ouro
