#include "formats/output_file.hpp"

#include <boost/test/unit_test.hpp>

#include "commands/sandbox.hpp"
#include "support/errors.hpp"

namespace ouro {
namespace {

namespace fs = std::filesystem;

BOOST_FIXTURE_TEST_SUITE(output_file, test::Sandbox)

BOOST_AUTO_TEST_CASE(write_that_fails_halfway_leaves_the_old_file_and_no_draft) {
    const OutputFile file(write("result", "old"));
    file.check();
    BOOST_CHECK_THROW(file.write([](std::ostream& out) { (out << "half").setstate(std::ios::badbit); }), RunFailure);
    BOOST_TEST(read("result") == "old");
    BOOST_TEST(shell("ls -A").out == "result\n");
}

BOOST_AUTO_TEST_CASE(link_stays_a_link_and_its_target_keeps_its_permissions) {
    const auto private_file = fs::perms::owner_read | fs::perms::owner_write;
    fs::create_symlink("target", path("link"));
    OutputFile(path("link")).write("first");
    fs::permissions(path("target"), private_file);
    OutputFile(path("link")).write("second");
    BOOST_TEST(fs::is_symlink(path("link")));
    BOOST_TEST(read("target") == "second");
    BOOST_TEST((fs::status(path("target")).permissions() == private_file));
}

BOOST_AUTO_TEST_CASE(file_is_known_under_another_name_even_before_it_exists) {
    fs::create_symlink("new", path("link"));
    BOOST_TEST(OutputFile(path("link")).overwrites(path("./new")));
    BOOST_TEST(!OutputFile(path("link")).overwrites(path("other")));
    BOOST_TEST(!OutputFile("/dev/null").overwrites("/dev/null"));
}

BOOST_AUTO_TEST_CASE(place_that_cannot_hold_a_file_is_refused) {
    write("file", "");
    for (const char* name : {"", "missing/result", "missing/", "file/result"}) {
        BOOST_CHECK_THROW(OutputFile(path(name)).check(), BadInput);
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace ouro
