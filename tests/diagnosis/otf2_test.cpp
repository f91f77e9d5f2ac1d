#include <map>
#include <sstream>

#include "diagnosis/workbench.hpp"

namespace ouro::test {
namespace {

/// What follows `label` in a line of otf2-print, up to one of `ends`.
std::string field(const std::string& line, const std::string& label, const char* ends = ", ") {
    const std::size_t start = line.find(label) + label.size();
    return line.substr(start, line.find_first_of(ends, start) - start);
}

struct PrintedTrace {
    explicit PrintedTrace(const std::string& text) {
        std::istringstream lines(text);
        for (std::string line; std::getline(lines, line);) read(line);
    }

    void read(const std::string& line) {
        std::string kind;
        std::string rank;
        long time = 0;
        if (!(std::istringstream(line) >> kind >> rank >> time)) return;
        ++counts[kind];
        end = std::max(end, time);
        const auto envelope = [&] {
            return field(line, "Communicator: ", ",") + " tag " + field(line, "Tag: ") + " of " +
                   field(line, "Length: ");
        };
        // The first bracket holds the location that the peer's rank in the communicator stands for.
        if (kind == "MPI_SEND" || kind == "MPI_ISEND") tally(rank + " to " + field(line, "<", ">") + envelope(), 1);
        if (kind == "MPI_RECV" || kind == "MPI_IRECV") tally(field(line, "<", ">") + " to " + rank + envelope(), -1);
        if (kind == "ENTER" || kind == "LEAVE") tally(rank + field(line, "Region: "), kind == "ENTER" ? 1 : -1);
        if (holds(line, "Request: ")) {
            const bool starts = kind == "MPI_ISEND" || kind.ends_with("_REQUEST");
            tally(rank + " request " + field(line, "Request: "), starts ? 1 : -1);
        }
    }

    void tally(const std::string& what, int change) {
        if ((unpaired[what] += change) == 0) unpaired.erase(what);
    }

    std::map<std::string, int> counts;
    std::map<std::string, int> unpaired;
    long end = 0;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(otf2, Workbench)

BOOST_AUTO_TEST_CASE(no_reference_is_invalid_and_every_send_has_its_receive) {
    build("every_kind_of_call.c");
    const Json result = run("-n 6 --clock-mhz 250 --otf2 'my trace/'");
    const Outcome everything = succeed("otf2-print --show-all --warnings-as-errors 'my trace/traces.otf2'");
    BOOST_TEST(everything.err == "");
    BOOST_TEST(!holds(everything.out, "INVALID"));
    BOOST_TEST(holds(everything.out, "Ticks per Seconds: 250000000,"));
    BOOST_TEST(holds(everything.out, "\"every_kind_of_call.c:9\""));

    const std::string events = succeed("otf2-print 'my trace/traces.otf2'").out;
    PrintedTrace trace(events);
    BOOST_TEST(Json(trace.unpaired) == Json::object());
    BOOST_TEST(trace.counts["MPI_ISEND"] == 6 * 3 * 22 + 6);
    BOOST_TEST(trace.counts["MPI_REQUEST_CANCELLED"] == 6 * 3);
    BOOST_TEST(trace.counts["NON_BLOCKING_COLLECTIVE_COMPLETE"] == 6 * 3);
    BOOST_TEST(trace.counts["MPI_COLLECTIVE_BEGIN"] == trace.counts["MPI_COLLECTIVE_END"]);
    BOOST_TEST(trace.end == result["cycles"].get<long>());

    std::string one_receive_less = events;
    one_receive_less.replace(events.find("MPI_RECV"), 3, "???");
    BOOST_TEST(PrintedTrace(one_receive_less).unpaired.size() == 1);
}

BOOST_AUTO_TEST_CASE(tracing_needs_no_more_open_files_than_the_run) {
    build("templates.cpp");
    succeed("ulimit -n 176; ouro mpirun -n 48 --otf2 trace ./app");
    BOOST_TEST(PrintedTrace(succeed("otf2-print trace/traces.otf2").out).counts["MPI_COLLECTIVE_END"] == 48);
}

BOOST_AUTO_TEST_CASE(only_a_whole_trace_replaces_an_earlier_one) {
    build("balanced.c");
    run("-n 4 --otf2 trace", "2");
    write("trace/notes.txt", "mine");
    run("-n 2 --otf2 trace", "2");
    const std::string listing = "trace/notes.txt trace/traces trace/traces.def trace/traces.otf2 trace/traces/1.evt\n";
    const std::string list = "echo trace/* trace/traces/[1-9].evt; find trace -name '.*'";
    BOOST_TEST(succeed(list).out == listing);

    BOOST_TEST(shell("ouro mpirun -n 4 --max-cycles 100 --otf2 trace ./app 2").exit_code == 1);
    BOOST_TEST(shell("ouro mpirun -n 4 --json /dev/full --otf2 trace ./app 2").exit_code == 1);
    BOOST_TEST(succeed(list).out == listing);
    BOOST_TEST(shell("ouro mpirun -n 4 --json /dev/full --otf2 new ./app 2; test ! -e new").exit_code == 0);
}

BOOST_AUTO_TEST_CASE(folder_that_cannot_take_the_trace_is_refused_before_the_run) {
    build("balanced.c");
    succeed("mkdir -p taken/traces free; touch taken/traces/thesis.tex");
    check_refused("ouro mpirun -n 2 --otf2 balanced.c ./app 1", "balanced.c is not a folder");
    check_refused("ouro mpirun -n 2 --otf2 missing/trace ./app 1", "cannot write missing/trace");
    check_refused("ouro mpirun -n 2 --otf2 taken ./app 1", "taken/traces is in the way");
    check_refused("ouro mpirun -n 2 --otf2 - ./app 1", "standard output");
    check_refused("ouro mpirun -n 2 --otf2 out --json out ./app 1", "--otf2 and --json");
    check_refused("ouro mpirun -n 2 --otf2 free --json free/traces.def ./app 1", "--otf2 and --json");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ouro::test
