#include "mpi/mpi_sandbox.hpp"

namespace {

struct Wrappers : ouro::test::MpiSandbox {
    Wrappers() {
        write("app.c", R"(#include <mpi.h>
#include <stdio.h>
int rank;
int main(int argc, char** argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Barrier(MPI_COMM_WORLD);
    fprintf(stdout, "%d %s\n", rank, argv[argc - 1]);
    return MPI_Finalize();
})");
    }

    std::string succeed(const std::string& line) {
        const auto outcome = shell(line);
        BOOST_REQUIRE_MESSAGE(outcome.exit_code == 0, line << ": " << outcome.out << outcome.err);
        return outcome.out;
    }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(wrappers, Wrappers)

BOOST_AUTO_TEST_CASE(a_program_started_by_itself_is_one_quiet_rank) {
    succeed("ouro-mpicc -c -Wall -Werror app.c && ouro-mpicxx -s app.o -o app");
    const auto outcome = shell("./app --help");
    BOOST_TEST(outcome.out == "0 --help\n");
    BOOST_TEST(outcome.err == "");
}

BOOST_AUTO_TEST_CASE(configure_scripts_can_run_what_it_builds) {
    write("conftest.c", "int main(void) { return sizeof(long); }");
    BOOST_TEST(shell("ouro-mpicc conftest.c -o conftest && ./conftest").exit_code == static_cast<int>(sizeof(long)));
    succeed("ouro-mpicc --version && ouro-mpicc -v && ouro-mpicc -E app.c");
}

BOOST_AUTO_TEST_CASE(cmake_finds_it_as_mpi) {
    write("CMakeLists.txt",
          "cmake_minimum_required(VERSION 3.20)\nproject(app C)\nfind_package(MPI REQUIRED)\n"
          "add_executable(app app.c)\ntarget_link_libraries(app MPI::MPI_C)\n");
    succeed("cmake -B build -G Ninja -DMPI_C_COMPILER=ouro-mpicc && cmake --build build");
    BOOST_TEST(succeed("ouro mpirun -n 2 --json run.json build/app x | sort") == "0 x\n1 x\n");
    BOOST_TEST(ouro::Json::parse(read("run.json"))["configuration"]["compute"] == "counted");
}

BOOST_AUTO_TEST_CASE(other_compilers_and_their_tools_are_counted) {
    write("team.c",
          "#include <omp.h>\nint threads;\n__attribute__((constructor)) void work(void) {\n#pragma omp "
          "parallel\nthreads = omp_get_num_threads(); }");
    for (const std::string build :
         {"ouro-mpicc -pg", "ouro-mpicc -O2 -flto -pipe -masm=intel -s", "ouro-mpicc -fsanitize=address,undefined",
          "ouro-mpicc -fopenmp team.c", "OURO_CC=clang-14 ouro-mpicc -O2 -g"}) {
        BOOST_TEST_INFO_SCOPE(build);
        succeed(build + " app.c -o app");
        BOOST_TEST(succeed("env -u OMP_NUM_THREADS ouro mpirun -n 2 --json run.json ./app x | sort") == "0 x\n1 x\n");
        BOOST_TEST(ouro::Json::parse(read("run.json"))["configuration"]["compute"] == "counted");
    }
}

BOOST_AUTO_TEST_CASE(code_that_the_wrappers_did_not_compile_has_the_program_measured) {
    write("part.c",
          "volatile long total;\nlong sum(long n) { while (n--) total = total * 3 + n % 7 + total / 5 + n / 9; return "
          "total; }");
    write("user.c", "long sum(long);\n__attribute__((constructor)) void work(void) { sum(1000000); }");
    const auto run = [&](const std::string& build, const std::string& options = "") {
        succeed(build);
        return result("-n 2 " + options + " ./app");
    };
    const std::string shared = " -shared -fPIC part.c -o libpart.so && ouro-mpicc app.c user.c ./libpart.so -o app";
    const auto counted = run("ouro-mpicc" + shared);
    BOOST_TEST(counted["configuration"]["compute"] == "counted");
    BOOST_TEST(counted["ranks"][1]["blocks"] > 1'000'000);
    for (const std::string& build : std::vector<std::string>{"gcc -c part.c && ouro-mpicc app.c user.c part.o -o app",
                                                             "strip app", "gcc" + shared}) {
        const auto measured = run(build);
        BOOST_TEST(measured["configuration"]["compute"] == "measured");
        BOOST_TEST(measured["cycles"] > 200'000);
    }
    check_holds(mpirun("-n 2 ./app").err, "because libpart.so was not compiled by Ouro's wrappers");
    BOOST_TEST(run("true", "--compute counted")["uncounted_libraries"] == ouro::Json({"libpart.so"}));
}

BOOST_AUTO_TEST_CASE(counted_cycles_follow_the_instructions_that_valgrind_counts) {
    succeed("'" OURO_TEST_FOLDER "/../../scripts/counting-accuracy' -O3");
}

BOOST_AUTO_TEST_CASE(a_profiler_stands_between_the_program_and_mpi) {
    write("profiler.c",
          "#include <mpi.h>\n#include <stdio.h>\nint MPI_Barrier(MPI_Comm comm) { puts(\"seen\"); return "
          "PMPI_Barrier(comm); }");
    succeed("ouro-mpicc -shared -fPIC profiler.c -o libprofiler.so");
    for (const std::string profiler : {"profiler.c", "./libprofiler.so"}) {
        BOOST_TEST(succeed("ouro-mpicc app.c " + profiler + " -o app && ./app x") == "seen\n0 x\n");
    }
}

BOOST_AUTO_TEST_CASE(gdb_stops_only_in_the_chosen_rank) {
    succeed("ouro-mpicc -g app.c -o app");
    const auto session = succeed(
        "gdb -nx -batch -iex 'set debuginfod enabled off' -ex 'set breakpoint pending on' -ex 'break app.c:8' -ex run "
        "-ex 'print rank' -ex continue --args ouro mpirun -n 3 --debug-rank 2 ./app");
    check_holds(session, "$1 = 2\n");
    check_holds(session, "exited normally");
}

BOOST_AUTO_TEST_SUITE_END()
