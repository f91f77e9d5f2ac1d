#include "sweep/study_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <nlohmann/json.hpp>

#include "formats/output_file.hpp"
#include "report/svg_chart.hpp"
#include "support/errors.hpp"
#include "sweep/pooling.hpp"
#include "sweep/study_outputs.hpp"
#include "sweep/study_plots.hpp"

namespace ouro {
namespace {

constexpr const char* manifest_file = "study.json";
constexpr const char* pooled_file = "pooled.csv";
constexpr const char* points_folder = "points";
constexpr const char* inputs_folder = "inputs";

bool has_seeds(const Study& study) {
    return seed_families(study).size() < study.curves.size();
}

std::vector<std::string> output_names(const Study& study) {
    std::vector<std::string> names{StudyFolder::results, StudyFolder::report};
    if (has_seeds(study)) names.emplace_back(pooled_file);
    for (const Plot& plot : plots_of(study)) names.push_back(plot.file);
    return names;
}

}  // namespace

std::vector<std::string> StudyFolder::own_names(const Study& study) {
    auto names = output_names(study);
    if (std::ranges::any_of(study.axes, &SweepAxis::names_files)) names.emplace_back(inputs_folder);
    names.insert(names.end(), {points_folder, manifest_file});
    return names;
}

StudyFolder::StudyFolder(const std::filesystem::path& path, const Study& study) : path_(path) {
    const StudyInputs inputs = read_inputs(study);
    std::error_code error;
    std::filesystem::create_directories(path, error);
    if (error) throw BadInput(fmt::format("cannot make the folder {}: {}", path.string(), error.message()));
    lock();
    claim(study, inputs);
    keep_copies(inputs);
    std::filesystem::create_directory(file(points_folder));
    for (const auto& entry : std::filesystem::directory_iterator(absolute(file(points_folder))))
        held_.insert(entry.path());
}

StudyFolder::~StudyFolder() {
    close(lock_);
}

void StudyFolder::lock() {
    lock_ = open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    // A file system without locks refuses in other ways, and the sweep goes ahead.
    if (flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        throw BadInput(fmt::format("another sweep is at work in {}", path_.string()));
    }
}

void StudyFolder::claim(const Study& study, const StudyInputs& inputs) {
    const Json wanted = manifest_of(study, inputs);
    for (const auto& name : output_names(study)) OutputFile(file(name)).check();
    const bool holds_a_study = exists(file(manifest_file));
    if (holds_a_study) {
        const Json stored = read_json_file(file(manifest_file));
        if (const auto why = difference(stored, wanted); !why.empty()) {
            throw BadInput(fmt::format("{} holds a different study ({}); choose another folder", path_.string(), why));
        }
        if (is_of_same_build(stored, wanted)) return;
    }
    for (const auto& name : own_names(study)) {
        for (const auto& input : inputs) {
            if (!is_within(input.first, file(name))) continue;
            throw BadInput(fmt::format("the study would replace {}; choose another folder", input.first));
        }
        if (holds_a_study || !exists(symlink_status(file(name)))) continue;
        throw BadInput(fmt::format("{} exists, and is not of this study; choose another folder", file(name).string()));
    }
    if (holds_a_study) set_aside(study);
    OutputFile(file(manifest_file)).write(wanted.dump(2) + '\n');
}

/// The manifest goes last, so that what an interruption leaves behind is still known to be old.
void StudyFolder::set_aside(const Study& study) {
    for (int count = 1; earlier_.empty() || !create_directory(earlier_); ++count) {
        earlier_ = file(fmt::format("earlier-{}", count));
    }
    for (const auto& name : own_names(study)) {
        if (exists(symlink_status(file(name)))) rename(file(name), earlier_ / name);
    }
}

void StudyFolder::keep_copies(const StudyInputs& inputs) {
    for (const auto& [name, text] : inputs) {
        const auto copy =
            absolute(file(inputs_folder)) / fmt::to_string(copies_.size()) / std::filesystem::path(name).filename();
        create_directories(copy.parent_path());
        OutputFile(copy).write(text);
        copies_[name] = copy;
    }
}

PointFiles StudyFolder::files(std::size_t curve, const LoadPoint& point) const {
    auto stem = absolute(file(points_folder)) / fmt::format("curve{}", curve);
    if (point.load) stem += fmt::format("-load{}", *point.load);
    return {stem.string() + ".json", stem.string() + ".links.csv", stem.string() + ".log"};
}

void StudyFolder::write_outputs(const Study& study, Drafts& drafts) const {
    const auto output = [&](std::string_view name) { return OutputFile(file(name), &drafts); };
    output(results).write([&](std::ostream& out) { write_results_csv(study, out); });
    if (has_seeds(study)) output(pooled_file).write([&](std::ostream& out) { write_pooled_csv(study, out); });
    output(report).write(study_report(study));
    for (const Plot& plot : plots_of(study)) output(plot.file).write(chart_as_svg(plot.chart));
}

}  // namespace ouro
