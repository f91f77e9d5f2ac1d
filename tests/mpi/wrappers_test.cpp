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
    BOOST_TEST(ouro::Json::parse(read("run.json"))["ranks"][0]["blocks"] > 0);
}

BOOST_AUTO_TEST_CASE(a_missing_function_fails_to_link_by_name) {
    write("window.c", "#include <mpi.h>\nint main(void) { return MPI_Win_fence(0, MPI_WIN_NULL); }");
    const auto outcome = shell("ouro-mpicc window.c");
    BOOST_TEST(outcome.exit_code != 0);
    check_holds(outcome.err, "MPI_Win_fence");
}

BOOST_AUTO_TEST_CASE(openmp_and_shared_mpi_libraries_are_refused) {
    write("team.c", "int main(void) {\n#pragma omp parallel\n{ volatile int work = 1; } }");
    write("user.c", "extern int rank;\nint main(void) { return rank; }");
    succeed(
        "ouro-mpicc -fopenmp team.c -o team && echo 'int rank; void f(void) {}' | ouro-mpicc -shared -fPIC -xc - "
        "-xnone -o libpart.so");
    succeed("ouro-mpicc user.c -L. -lpart -o user");
    check_refused("ouro mpirun -n 2 ./team", "without -fopenmp");
    check_refused("LD_LIBRARY_PATH=. ouro mpirun -n 2 ./user", "share the globals of libpart.so");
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
