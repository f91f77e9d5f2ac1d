#pragma once

#include <boost/test/unit_test.hpp>
#include <fstream>
#include <nlohmann/json.hpp>

#include "commands/sandbox.hpp"

namespace ouro::test {

/// A sandbox whose shell also finds the programs of programs/, and those with ".mpich" that MPICH has built.
struct MpiSandbox : Sandbox {
    static std::string with_programs(const std::string& line) {
        return "PATH=\"$PATH:" OURO_MPI_PROGRAMS "\"; " + line;
    }

    Outcome mpirun(const std::string& words) const { return shell(with_programs("ouro mpirun " + words)); }

    /// Of a run that must succeed.
    std::string output(const std::string& words) const {
        const Outcome outcome = mpirun(words);
        BOOST_REQUIRE_MESSAGE(outcome.exit_code == 0,
                              words << " exited with " << outcome.exit_code << ": " << outcome.err);
        return outcome.out;
    }
    Json result(const std::string& words) const {
        output("--json run.json " + words);
        return Json::parse(read("run.json"));
    }
    long cycles(const std::string& words) const { return result(words)["cycles"]; }

    /// "scenes.c:12", for the line that ends in that remark.
    static std::string site_of(const std::string& remark) {
        std::ifstream source(OURO_TEST_FOLDER "/programs/scenes.c");
        int number = 1;
        for (std::string line; std::getline(source, line) && !line.ends_with("/* " + remark + " */");) ++number;
        return "scenes.c:" + std::to_string(number);
    }

    static void check_holds(const std::string& text, const std::string& part) {
        BOOST_TEST(text.find(part) != std::string::npos, "\"" << part << "\" should be in: " << text);
    }
};

}  // namespace ouro::test
