#include "cli/diagnosis_arguments.hpp"

#include <nlohmann/json.hpp>
#include <optional>

#include "diagnosis/advice.hpp"
#include "diagnosis/diagnoser.hpp"
#include "diagnosis/diagnosis_page.hpp"
#include "otf2/trace_folder.hpp"

namespace ouro {

struct DiagnosisArguments::Observers {
    std::optional<diagnosis::Diagnoser> diagnoser;
    std::optional<diagnosis::Diagnosis> diagnosis;
    std::optional<otf2::TraceFolder> folder;
    std::optional<otf2::EventLog> events;
};

DiagnosisArguments::DiagnosisArguments(Options& options)
    : options_(options), observers_(std::make_unique<Observers>()) {
    options.heading("Diagnosis");
    options.flag("--diagnose", diagnose_, "Say why ranks wait, and what to fix first; --report adds a timeline");
    options.text("--otf2", trace_folder_, "DIR", "Write a trace of the MPI calls, as DIR/traces.otf2").incidental =
        true;
    options.heading("Options");
}

DiagnosisArguments::~DiagnosisArguments() = default;

void DiagnosisArguments::prepare(MpiRun& run) {
    if (diagnose_) run.observers.push_back(&observers_->diagnoser.emplace(run.network.torus, run.mpi.placement));
    if (!options_.given("--otf2")) return;
    const auto folder = parsed("--otf2", [&] {
        if (trace_folder_.starts_with("--")) throw BadInput("expected a folder");
        return otf2::TraceFolder(trace_folder_);
    });
    options_.check_clashes("--otf2", trace_folder_, Options::Use::read);
    for (const auto& part : folder.parts()) options_.check_clashes("--otf2", part, Options::Use::replaced);
    observers_->folder = folder;
    run.observers.push_back(&observers_->events.emplace());
}

void DiagnosisArguments::attach(TorusNetwork& network) {
    if (observers_->diagnoser) observers_->diagnoser->watch(network);
}

void DiagnosisArguments::conclude(RunReport* report) {
    auto& diagnoser = observers_->diagnoser;
    if (!diagnoser) return;
    const auto& found = observers_->diagnosis.emplace(diagnoser->conclude());
    if (report != nullptr) add_diagnosis(report->page(), found, diagnoser->timeline(), diagnoser->traffic());
}

void DiagnosisArguments::write_trace(const Torus& torus) {
    if (observers_->folder) observers_->folder->write(*observers_->events, torus, options_.drafts);
}

std::string DiagnosisArguments::summary() const {
    return observers_->diagnosis ? diagnosis::summary(*observers_->diagnosis) : "";
}

void DiagnosisArguments::add_to(Json& result) const {
    if (observers_->diagnosis) result["diagnosis"] = to_json(*observers_->diagnosis);
}

}  // namespace ouro
