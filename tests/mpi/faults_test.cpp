#include "mpi/mpi_sandbox.hpp"

namespace {

struct Faults : ouro::test::MpiSandbox {
    /// Plays a scene on two ranks, which have each printed an unfinished line before.
    void check_fails(const std::string& scene, const std::string& cause, int exit_code = 1,
                     const std::string& options = "") {
        const auto outcome = mpirun("-n 2 --json run.json " + options + " scenes " + scene + " loudly");
        BOOST_TEST_CONTEXT(scene) {
            BOOST_TEST(outcome.exit_code == exit_code);
            check_holds(outcome.err, cause);
            check_holds(outcome.out, "rank 0 was here;");
            check_holds(outcome.out, "rank 1 was here;");
            BOOST_TEST(!exists(path("run.json")));
        }
    }
    void check_option_refused(const std::string& words, std::string_view cause) {
        check_refused(with_programs("ouro mpirun " + words), cause);
    }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(faults, Faults)

BOOST_AUTO_TEST_CASE(deadlock_names_each_ranks_call_peer_and_line) {
    const auto site = " (" + site_of("deadlock") + ")";
    check_fails("deadlock 0", "rank 0 waits in MPI_Recv from 1" + site + ", rank 1 waits in MPI_Recv from 0" + site);
    check_holds(mpirun("-n 9 scenes deadlock").err, "\n  rank 8 waits in MPI_Recv from 0" + site);
    check_holds(mpirun("-n 9 --collectives multicast scenes absent").err,
                "), each of ranks 1 to 8 waits in MPI_Bcast for 0 (" + site_of("absent"));
}

BOOST_AUTO_TEST_CASE(polling_for_what_can_never_come_is_a_deadlock) {
    check_fails("poll 0", "rank 0 polls in MPI_Iprobe from 1 with tag 4 (" + site_of("poll"));
}

BOOST_AUTO_TEST_CASE(crash_names_the_rank_and_the_line) {
    check_fails("crash 0", "rank 1 crashed (" + site_of("crash"));
    check_fails("buffer 8", "rank 1 crashed (" + site_of("buffer"));
    check_fails("buffer 80000", "rank 1 crashed (" + site_of("buffer"));
    check_fails("assert 0", "rank 1 crashed (" + site_of("assert"));
}

BOOST_AUTO_TEST_CASE(crash_prints_the_reruns_that_dump_it_and_stop_at_it) {
    const std::string complaint = mpirun("-n 2 scenes crash 0 'out loud'").err;
    const auto line_after = [&](const std::string& heading) {
        BOOST_REQUIRE_MESSAGE(complaint.find(heading) != std::string::npos, complaint);
        const std::size_t start = complaint.find(heading) + heading.size();
        return complaint.substr(start, complaint.find('\n', start) - start);
    };
    BOOST_TEST(shell(with_programs(line_after("what led up to it:\n"))).exit_code == 1);
    BOOST_TEST((exists(path("failure.fst")) && exists(path("failure.gtkw"))));
    check_holds(shell(with_programs("DEBUGINFOD_URLS= " + line_after("in a debugger:\n"))).out, site_of("crash"));
}

BOOST_AUTO_TEST_CASE(stack_overflow_is_told_from_other_crashes) {
    check_fails("stack 30", "stack overflow; it has 8 MiB");
    output("-n 2 --stack-mib 16 scenes stack 30");
}

BOOST_AUTO_TEST_CASE(bad_arguments_end_the_run) {
    check_fails("rank 0", "rank 1 failed in MPI_Send (" + site_of("rank"));
    check_fails("rank 0", "no rank 2 (0 to 1) (MPI_ERR_RANK)");
    check_fails("count 0", "-3 is negative (MPI_ERR_COUNT)");
    check_fails("null 0", "is null (MPI_ERR_ARG)");
    check_fails("flag 0", "is null (MPI_ERR_ARG)");
    check_fails("type 0", "is no datatype");
    check_fails("truncate 0", "8 bytes from 1 is truncated to a buffer of 4");
    check_holds(mpirun("-n 2 scenes early").err, "it must call MPI_Init first");
}

BOOST_AUTO_TEST_CASE(leaving_early_ends_the_run_with_the_ranks_code) {
    check_fails("leave 0", "it must call MPI_Finalize first");
    check_fails("leave 3", "rank 1 exited with code 3", 3);
    check_fails("abort 7", "rank 1 called MPI_Abort", 7);
}

BOOST_AUTO_TEST_CASE(max_cycles_ends_a_rank_that_only_computes) {
    check_fails("forever 0", "rank 1 computes", 1, "--max-cycles 1000000");
}

BOOST_AUTO_TEST_CASE(what_cannot_run_is_refused) {
    write("text", "hello\n");
    write("empty.c", "int main(void) { return 0; }");
    write("old.c", "__attribute__((section(\".ouro_program\"), used)) int format = 1;");
    BOOST_REQUIRE(shell("mkdir bin; cp '" OURO_MPI_PROGRAMS
                        "/scenes' bin/found; cp bin/found app; cp app cut; truncate -s 9000 cut; "
                        "gcc empty.c old.c -o old && gcc -shared empty.c -Wl,-soname,libmpi.so.40 -o open.so && "
                        "gcc empty.c -Wl,--no-as-needed open.so -o open")
                      .exit_code == 0);
    check_option_refused("-n 2 ./text", "is not executable");
    check_option_refused("-n 2 ./cut", "is damaged");
    check_option_refused("-n 2 /bin/true", "ended without loading MPI");
    check_option_refused("-n 2 ./old", "an earlier Ouro; rebuild it");
    check_option_refused("-n 2 ./open", "built for Open MPI; rebuild it");
    check_refused("PATH=$PWD/bin:$PATH ouro mpirun -n 2 --json bin/found found", "both name");
    check_option_refused("-n 2 ./missing", "is not a file");
    check_option_refused("-n 2 missing", "stencil");
    check_option_refused("-n 2", "program");
    check_option_refused("-n 17 --torus 4x4 stencil", "17 ranks do not fit the 16 slots");
    check_option_refused("-n 4097 stencil", "4,096");
    check_option_refused("-n 2 --eager-limit 1048577 stencil", "1,048,576");
    check_option_refused("-n 2 --stack-mib 4097 stencil", "4,096");
    check_option_refused("-n 2 --json - stencil", "the program's alone");
    check_option_refused("-n 2 --json app ./app", "both name app");
    check_option_refused("-n 2 --debug-rank 2 stencil", "no rank 2");
}

BOOST_AUTO_TEST_CASE(bad_placement_files_are_refused_by_line) {
    const auto check = [&](const std::string& option, std::string_view text, std::string_view cause) {
        write("file.csv", text);
        check_option_refused("-n 2 --torus 2x2 " + option + " file.csv stencil", cause);
    };
    check("--mapping", "rank,node\n0,1\n", "file.csv: rank 1 has no node");
    check("--mapping", "rank,node\n0,1\n1,1\n", "file.csv:3: node 1 has only 1 slot");
    check("--mapping", "rank,node\n0,1\n0,2\n", "file.csv:3: rank 0 is already on line 2");
    check("--mapping", "rank,node\n0,1\n2,2\n", "file.csv:3: there is no rank 2");
    check("--mapping", "rank,node\n0,4\n", "file.csv:2:");
    check("--node-file", "node,speed,slots\n0,0,1\n", "file.csv:2: speed");
    check("--node-file", "node,speed,slots\n0,1,0\n1,1,0\n2,1,0\n", "do not fit");
}

BOOST_AUTO_TEST_SUITE_END()
