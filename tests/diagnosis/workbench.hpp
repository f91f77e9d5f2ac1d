#pragma once

#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>
#include <string>

#include "commands/sandbox.hpp"

namespace ouro::test {

/// A fixture that builds one of programs/ as `app`, and runs it.
class Workbench : public Sandbox {
public:
    Outcome succeed(const std::string& line) const {
        Outcome outcome = shell(line);
        BOOST_REQUIRE_MESSAGE(outcome.exit_code == 0, line << " said: " << outcome.err);
        return outcome;
    }

    void build(const std::string& file, const std::string& flags = "-O2 -g") const {
        using Copy = std::filesystem::copy_options;
        std::filesystem::copy(OURO_TEST_FOLDER "/programs", path(""), Copy::recursive | Copy::skip_existing);
        succeed((file.ends_with(".c")     ? "ouro-mpicc "
                 : file.ends_with(".f90") ? "ouro-mpifort "
                                          : "ouro-mpicxx ") +
                flags + " " + file + " -o app");
    }

    /// The result; the summary is kept in `said`.
    Json run(const std::string& options, const std::string& arguments = "") {
        said = succeed("ouro mpirun --json run.json " + options + " ./app " + arguments).err;
        return Json::parse(read("run.json"));
    }

    std::string said;
};

inline bool holds(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

}  // namespace ouro::test
