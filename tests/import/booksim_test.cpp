#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "commands/sandbox.hpp"

namespace ouro::test {
namespace {

struct BooksimSandbox : Sandbox {
    /// The options that `ouro run` takes from the imported file.
    Json options_from(std::string_view configuration) {
        write("booksim.cfg", configuration);
        notes = json("ouro import booksim booksim.cfg --out run.toml")["notes"].dump();
        return json("ouro run --config run.toml --warmup 0 --cycles 20")["configuration"];
    }
    [[nodiscard]] bool noted(std::string_view text) const { return notes.find(text) != std::string::npos; }

    std::string notes;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(booksim, BooksimSandbox)

BOOST_AUTO_TEST_CASE(rates_count_packets_unless_the_file_says_flits) {
    const std::string file =
        "// k = 9;\r\nk = 4; n = 3;\r\ntraffic = tornado;\r\npacket_size\r\n = 5; injection_rate = 0.04;\r\n";
    const Json options = options_from(file);
    BOOST_TEST(options["torus"] == "4x4x4");
    BOOST_TEST(options["traffic"] == "tornado");
    BOOST_TEST(options["port-model"] == "one");
    BOOST_TEST(options["packet-flits"] == 5);
    BOOST_TEST(options["load"] == 0.2);
    BOOST_TEST(options_from(file + "injection_rate_uses_flits = 1;")["load"] == 0.04);
}

BOOST_AUTO_TEST_CASE(what_has_no_equivalent_is_named_with_what_was_taken) {
    const Json options =
        options_from("k = 4; num_vcs = 2; vc_buf_size = 1; routing_function = valiant; sw_allocator = islip;");
    BOOST_TEST(options["vcs"] == 4);
    BOOST_TEST(options["vc-depth"] == 2);
    for (const char* note :
         {"num_vcs = 2: took 4", "vc_buf_size = 1: took 2", "valiant: took two-order", "sw_allocator: left out"}) {
        BOOST_TEST(noted(note), note << " is not in " << notes);
    }
}

BOOST_AUTO_TEST_CASE(mixed_lengths_hot_spots_bursts_and_replies_carry_over) {
    const Json mixed =
        options_from("k = 4; packet_size = {{1,5}}; packet_size_rate = {{3,1}}; traffic = hotspot({2,7});");
    BOOST_TEST(mixed["packet-mix"] == "1:0.75 5:0.25");
    BOOST_TEST(mixed["load"] == 0.2);
    BOOST_TEST(mixed["hotspot"] == "2 7");
    BOOST_TEST(mixed["hotspot-fraction"] == 1);
    BOOST_TEST(
        options_from(
            "k = 4; injection_process = on_off; burst_alpha = -1; burst_beta = 0.125; burst_r1 = 1.0;")["burst"] == 8);
    const Json closed = options_from("k = 4; use_read_write = 1; write_request_size = 5; read_reply_size = 5;");
    BOOST_TEST(closed["packet-mix"] == "1:0.5 5:0.5");
    BOOST_TEST(closed["reply-flits"] == 3);
}

BOOST_AUTO_TEST_CASE(what_cannot_be_imported_is_refused_with_its_line) {
    const auto check = [&](std::string_view configuration, std::string_view cause) {
        write("bad.cfg", configuration);
        check_refused("ouro import booksim bad.cfg --out run.toml", cause);
    };
    check("k = 4;\n\ntopology = fly;\n", "bad.cfg:3: topology");
    check("k = 4;\nn = 4;\n", "bad.cfg:2: n");
    check("n = 3;\nk = 17;\n", "bad.cfg:2: k");
    check("traffic = randperm;\n", "bad.cfg:1: traffic");
    check("k = 2;\ntraffic = hotspot(4);\n", "bad.cfg:2: traffic");
    check("classes = 2;\n", "classes");
    check("k = 4\nn = 2;\n", "bad.cfg:1: expected a BookSim setting");
    check("k = 4;\ninjection_rate = 0.1", "bad.cfg:2: expected a BookSim setting");
    check("// nothing\n", "there is no BookSim setting");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ouro::test
