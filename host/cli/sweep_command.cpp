#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/progress.hpp"
#include "cli/sweep_arguments.hpp"
#include "support/text.hpp"
#include "sweep/processes.hpp"
#include "sweep/study_outputs.hpp"
#include "sweep/sweep.hpp"

namespace ouro {
namespace {

/// The first column to the left, the others to the right.
std::string aligned(const std::vector<Row>& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], row[column].size());
        }
    }
    std::string text;
    for (const auto& row : rows) {
        auto line = fmt::format("{:<{}}", row.front(), widths.front());
        for (std::size_t column = 1; column < row.size(); ++column) {
            line += fmt::format("{:>{}}", row[column], widths[column] + 2);
        }
        text.append(trimmed(line)) += '\n';
    }
    return text;
}

std::string tally(const SweepProgress& progress) {
    auto text = counted(progress.ran, "point") + " run";
    if (progress.reused > 0) text += fmt::format(", {} kept from before", with_commas(progress.reused));
    if (progress.failed > 0) text += fmt::format(", {} failed", with_commas(progress.failed));
    return text;
}

void throw_first_failure(const Study& study, std::size_t failures) {
    for (const auto& curve : study.curves) {
        for (const auto& point : curve.points) {
            if (point.result) continue;
            throw RunFailure(fmt::format("{} failed; {}{}: {}", counted(failures, "point"),
                                         failures > 1 ? "the first is " : "", study.label(curve, point), point.error));
        }
    }
}

class SweepCommand : public Command {
public:
    SweepCommand() {
        options.text("--out", out_, "FOLDER", "For results.csv and report.html; the same sweep resumes there")
            .incidental = true;
        options.integer("--jobs", jobs_, 1, 4096, "Points that run at once").alias("-j").incidental = true;
        options.text("--launcher", launcher_, "COMMAND", "Start each point through this, as in 'srun -n1'").incidental =
            true;
    }

private:
    int run() override {
        auto study = lists_.resolve();
        const auto command = run_words();
        refuse_clobbering(study);
        const auto folder = parsed("--out", [&] { return StudyFolder(out_, study); });

        ProgressLine line;
        const auto show = [&](const SweepProgress& progress) {
            if (!line.due()) return;
            line.show(fmt::format("{} of {} done; {}", progress.curves_done, counted(study.curves.size(), "curve"),
                                  tally(progress)));
        };
        const auto progress = sweep(study, folder, {command, jobs_, show});
        predict(study);
        line.erase();

        const OutputFile results(folder.file(StudyFolder::results));
        const OutputFile page(folder.file(StudyFolder::report));
        results.write([&](std::ostream& out) { write_results_csv(study, out); });
        page.write(study_report(study));
        const auto curves = curve_table(study);
        report(fmt::format("{}{}: see {} and {}\n", aligned(curves.empty() ? point_table(study) : curves),
                           tally(progress), results.path().string(), page.path().string()),
               study_json(study));
        throw_first_failure(study, progress.failed);
        return 0;
    }

    [[nodiscard]] std::vector<std::string> run_words() const {
        std::vector<std::string> words;
        if (!launcher_.empty()) words = parsed("--launcher", [&] { return split_command(launcher_); });
        words.insert(words.end(), {std::filesystem::read_symlink("/proc/self/exe"), "run"});
        return words;
    }

    void refuse_clobbering(const Study& study) {
        const OutputFile json(as_text(options.find("--json")->value()));
        if (!json) return;
        std::vector<std::filesystem::path> files{out_};
        for (const auto name : StudyFolder::own_names) files.push_back(files.front() / name);
        for (const auto& axis : study.axes) {
            if (axis.names_files) files.insert(files.end(), axis.values.begin(), axis.values.end());
        }
        for (const auto& file : files) {
            if (json.overwrites(file)) throw BadInput(fmt::format("--json would overwrite {}", file.string()));
        }
    }

    SweepArguments lists_{options};
    std::string out_ = "study";
    int jobs_ = usable_cores();
    std::string launcher_;
};

const Registration<SweepCommand> sweep_command(
    {"sweep", "Run every combination of some options of run, find saturation, and plot it",
     "ouro sweep --torus 8x8 --traffic uniform,tornado --vc-depth 4,8 --out study\n"
     "ouro sweep --multicast-fraction 1 --plan fixed,multipath --destinations 4,16,63 --load 0.001 --out plans\n"
     "ouro sweep --torus 16x16,32x32 --launcher 'srun -n1' -j 64 --out large"});

}  // namespace
}  // namespace ouro
