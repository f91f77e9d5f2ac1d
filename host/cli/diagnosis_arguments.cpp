#include "cli/diagnosis_arguments.hpp"

#include <fmt/format.h>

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
    parsed("--otf2", [&] {
        if (trace_folder_.empty() || trace_folder_.starts_with("--")) throw BadInput("expected a folder");
        observers_->folder.emplace(trace_folder_);
    });
    for (const Option& option : options_.all()) {
        if (!option.given || (option.kind != Option::Kind::input && option.kind != Option::Kind::output)) continue;
        if (const auto file = std::get<std::string>(option.value()); observers_->folder->claims(file)) {
            throw BadInput(fmt::format("--otf2 and {} both need {}", option.name, file));
        }
    }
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
    if (observers_->folder) observers_->folder->write(*observers_->events, torus);
}

std::string DiagnosisArguments::summary() const {
    return observers_->diagnosis ? diagnosis::summary(*observers_->diagnosis) : "";
}

void DiagnosisArguments::add_to(Json& result) const {
    if (observers_->diagnosis) result["diagnosis"] = to_json(*observers_->diagnosis);
}

}  // namespace ouro
