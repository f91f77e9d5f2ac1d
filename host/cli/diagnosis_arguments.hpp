#pragma once

#include <memory>
#include <string>

#include "cli/options.hpp"
#include "report/run_report.hpp"
#include "simulation/mpi_run.hpp"

namespace ouro {

/// --diagnose and --otf2, and the observers behind them.
class DiagnosisArguments {
public:
    explicit DiagnosisArguments(Options& options);
    ~DiagnosisArguments();

    /// Adds the observers that were asked for. Throws BadInput.
    void prepare(MpiRun& run);
    void attach(TorusNetwork& network);
    /// After a run that went well. `report` may be null.
    void conclude(RunReport* report);
    void write_trace(const Torus& torus);

    /// These two add nothing without --diagnose.
    [[nodiscard]] std::string summary() const;
    void add_to(Json& result) const;

private:
    struct Observers;

    Options& options_;
    bool diagnose_ = false;
    std::string trace_folder_;
    std::unique_ptr<Observers> observers_;
};

}  // namespace ouro
