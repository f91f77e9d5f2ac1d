#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "cli/command.hpp"
#include "cli/progress.hpp"
#include "cli/sweep_arguments.hpp"
#include "processes/processes.hpp"
#include "processes/programs.hpp"
#include "report/run_tables.hpp"
#include "support/text.hpp"
#include "sweep/study_outputs.hpp"
#include "sweep/sweep.hpp"

namespace ouro {
namespace {

std::string tally(const SweepProgress& progress) {
    auto text = counted(progress.ran, "point") + " run";
    if (progress.reused > 0) text += fmt::format(", {} kept from before", with_commas(progress.reused));
    if (progress.failed > 0) text += fmt::format(", {} failed", with_commas(progress.failed));
    return text;
}

std::string sweep_summary(const Study& study, const StudyFolder& folder, const SweepProgress& progress) {
    const auto curves = curve_table(study);
    std::set<std::string> advice;
    for (const Curve& curve : study.curves) advice.insert(depth_advice(curve.fabric));
    auto text = fmt::format("{}{}{}: see {} and {}\n", aligned(curves.empty() ? point_table(study) : curves),
                            fmt::join(advice, ""), tally(progress), folder.file(StudyFolder::results).string(),
                            folder.file(StudyFolder::report).string());
    if (folder.earlier().empty()) return text;
    return text + fmt::format("The results of another version of Ouro or of its RTL are now in {}\n",
                              folder.earlier().string());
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
        options.output_folder = &out_;
        options.integer("--jobs", jobs_, 1, 4096, "Points that run at once").alias("-j").incidental = true;
        options.text("--launcher", launcher_, "COMMAND", "Start each point through this, as in 'srun -n1 --exact'")
            .incidental = true;
    }

private:
    int run() override {
        auto study =
            lists_.resolve([&](const IdleAxis& idle) { object_to_idle(*options.find("--" + idle.key), idle.why); });
        const auto command = run_words();
        refuse_clobbering(study, command);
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

        folder.write_outputs(study, options.drafts);
        report(sweep_summary(study, folder, progress), study_json(study));
        throw_first_failure(study, progress.failed);
        return 0;
    }

    [[nodiscard]] std::vector<std::string> run_words() const {
        std::vector<std::string> words;
        if (!launcher_.empty()) words = parsed("--launcher", [&] { return split_command(launcher_); });
        words.insert(words.end(), {own_program(), "run"});
        return words;
    }

    void refuse_clobbering(const Study& study, const std::vector<std::string>& command) const {
        options.check_clashes("--out", out_, Options::Use::read);
        for (const auto& name : StudyFolder::own_names(study)) {
            options.check_clashes("the study", std::filesystem::path(out_) / name, Options::Use::replaced);
        }
        for (const auto& word : std::span(command).first(command.size() - 2)) {
            options.check_clashes("--launcher", word, Options::Use::read);
        }
        for (const auto& axis : study.axes) {
            if (!axis.names_files) continue;
            for (const auto& file : axis.values) options.check_clashes("--" + axis.key, file, Options::Use::read);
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
     "ouro sweep --torus 16x16,32x32 --launcher 'srun -n1 --exact' -j 64 --out large"});

}  // namespace
}  // namespace ouro
