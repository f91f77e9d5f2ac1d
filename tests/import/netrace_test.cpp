#include <boost/iostreams/device/back_inserter.hpp>
#include <boost/iostreams/filter/bzip2.hpp>
#include <boost/iostreams/filtering_stream.hpp>
#include <boost/test/unit_test.hpp>
#include <fstream>
#include <nlohmann/json.hpp>
#include <numeric>

#include "commands/sandbox.hpp"

namespace ouro::test {
namespace {

struct TracedPacket {
    std::uint64_t cycle;
    std::uint32_t id;
    std::uint8_t type, source, destination;
    std::vector<std::uint32_t> dependants;
};

constexpr std::uint8_t read_request = 1;
constexpr std::uint8_t read_response = 2;

std::string raw_bytes(auto... values) {
    return (std::string(reinterpret_cast<const char*>(&values), sizeof values) + ...);
}

/// For 6 nodes, in regions of 100 cycles each.
std::string netrace_header(const std::vector<std::uint64_t>& packets_by_region) {
    const std::uint64_t regions = packets_by_region.size();
    std::string bytes = raw_bytes(0x484A5455, 1.0F, std::array<char, 30>{"a test"}, '\6', '\0', 100 * regions,
                                  std::reduce(packets_by_region.begin(), packets_by_region.end()), 3,
                                  static_cast<int>(regions), std::uint64_t{0}, std::array<char, 3>{"hi"});
    for (const auto packets : packets_by_region) bytes += raw_bytes(std::uint64_t{0}, std::uint64_t{100}, packets);
    return bytes;
}

std::string netrace_packets(const std::vector<TracedPacket>& packets) {
    std::string bytes;
    for (const auto& [cycle, id, type, source, destination, dependants] : packets) {
        bytes +=
            raw_bytes(cycle, id, 0xABCD, type, source, destination, '\0', static_cast<std::uint8_t>(dependants.size()));
        for (const auto dependant : dependants) bytes += raw_bytes(dependant);
    }
    return bytes;
}

std::string bzipped(const std::string& bytes) {
    std::string compressed;
    boost::iostreams::filtering_ostream out;
    out.push(boost::iostreams::bzip2_compressor());
    out.push(boost::iostreams::back_inserter(compressed));
    out << bytes;
    out.reset();
    return compressed;
}

const std::string two_regions = netrace_header({3, 2}) + netrace_packets({{0, 10, read_request, 0, 5, {12, 13}},
                                                                          {1, 11, read_request, 1, 5, {12}},
                                                                          {2, 12, read_response, 5, 0, {}},
                                                                          {104, 13, read_request, 2, 3, {14}},
                                                                          {105, 14, read_response, 3, 2, {99}}});

}  // namespace

BOOST_FIXTURE_TEST_SUITE(netrace, Sandbox)

BOOST_AUTO_TEST_CASE(packets_become_messages_that_wait_for_their_causes) {
    write("plain.tra", two_regions);
    write("packed.tra.bz2", bzipped(two_regions));
    for (const std::string name : {"plain.tra", "packed.tra.bz2"}) {
        BOOST_TEST(shell("ouro import netrace " + name + " --out trace.csv").exit_code == 0);
        BOOST_TEST(read("trace.csv") ==
                   "cycle,source,destinations,bytes,after,torus\n"
                   "0,0,5,8,,3x2\n1,1,5,8,,\n2,5,0,72,0 1,\n104,2,3,8,0,\n105,3,2,72,3,\n");
    }
    const Json result = json("ouro run --trace trace.csv");
    BOOST_TEST(result["configuration"]["torus"] == "3x2");
    BOOST_TEST(result["all"]["messages"] == 5);
}

BOOST_AUTO_TEST_CASE(a_region_starts_at_cycle_0_and_waits_for_nothing_before_it) {
    write("t.tra", two_regions);
    BOOST_TEST(shell("ouro import netrace t.tra --region 1 --torus 8 --out -").out ==
               "cycle,source,destinations,bytes,after,torus\n4,2,3,8,,8\n5,3,2,72,0,\n");
}

BOOST_AUTO_TEST_CASE(memory_does_not_grow_with_the_trace, *boost::unit_test::label("memory")) {
    const auto peak_for = [&](std::uint32_t count) {
        std::ofstream file(path("long.tra"));
        file << netrace_header({count});
        // Odd ids never come.
        for (std::uint32_t id = 0; id < 2 * count; id += 2)
            file << netrace_packets({{id, id, read_request, 0, 1, {id + 1, id + 2}}});
        file.close();
        const Outcome outcome = shell("ouro import netrace long.tra --out long.csv");
        BOOST_TEST(outcome.exit_code == 0);
        return outcome.peak_kilobytes;
    };
    const long shorter = peak_for(50'000);
    BOOST_TEST(peak_for(200'000) < shorter + 2000);
}

BOOST_AUTO_TEST_CASE(bad_traces_are_refused_and_nothing_is_written) {
    const auto check = [&](const std::string& bytes, std::string_view cause, const std::string& options = "") {
        write("bad", bytes);
        check_refused("ouro import netrace bad --out trace.csv " + options, cause);
    };
    const std::string packed = bzipped(two_regions);
    check("cycle,source,destinations,bytes\n", "bad: in the header: this is not a netrace trace");
    check("", "cut short");
    check(two_regions.substr(0, two_regions.size() - 25), "bad: in packet 5: the file is cut short");
    check(packed.substr(0, packed.size() / 2), "cut short");
    check(packed.substr(0, packed.size() - 3), "cut short");
    check(two_regions + "more", "the file goes on");
    check(netrace_header({1}) + netrace_packets({{0, 0, 7, 0, 1, {}}}), "in packet 1: there is no packet type 7");
    check(netrace_header({1}) + netrace_packets({{0, 0, read_request, 0, 6, {}}}), "node 6 is not among the trace's 6");
    check(two_regions, "the trace is for 6 nodes, and 2x2 has 4", "--torus 2x2");
    check(two_regions, "has 2 regions", "--region 2");
    check(two_regions, "--packet-flits has no effect", "--packet-flits 4");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ouro::test
