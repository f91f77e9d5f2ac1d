#include "sweep/sweep.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include "support/errors.hpp"
#include "sweep/load_search.hpp"
#include "sweep/point_files.hpp"
#include "sweep/processes.hpp"

namespace ouro {
namespace {

/// Watching the links slows a run, and each map makes the page larger.
constexpr std::size_t most_link_maps = 32;

/// A curve goes in rounds: when all of its points have ended, it asks for more.
class Sweep {
public:
    Sweep(Study& study, const StudyFolder& folder, const SweepOptions& options)
        : study_(study), folder_(folder), options_(options), unfinished_(study.curves.size()) {}

    SweepProgress run() {
        for (std::size_t curve = 0; curve < study_.curves.size(); ++curve) plan_round(curve);
        while (!waiting_.empty() || !running_.empty()) {
            for (; !waiting_.empty() && std::ssize(running_) < options_.jobs; waiting_.pop_front()) {
                start(waiting_.front());
            }
            options_.show(progress_);
            finish(wait_for_process());
        }
        return progress_;
    }

private:
    struct Job {
        std::size_t curve;
        std::size_t point;
    };

    [[nodiscard]] LoadPoint& point_of(const Job& job) const { return study_.curves[job.curve].points[job.point]; }
    [[nodiscard]] PointFiles files_of(const Job& job) const { return folder_.files(job.curve, point_of(job)); }
    [[nodiscard]] bool maps_links(const Job& job) const {
        return point_of(job).maps_links && job.curve < most_link_maps;
    }

    [[nodiscard]] std::vector<LoadPoint> next_round(const Curve& curve) const {
        if (curve.generators && study_.loads.empty()) return next_points(curve);
        if (!curve.points.empty()) return {};
        std::vector<LoadPoint> points(std::max<std::size_t>(study_.loads.size(), 1));
        for (std::size_t index = 0; index < study_.loads.size(); ++index) points[index].load = study_.loads[index];
        points.back().maps_links = true;
        return points;
    }

    void plan_round(std::size_t index) {
        Curve& curve = study_.curves[index];
        while (unfinished_[index] == 0) {
            std::ranges::sort(curve.points, {}, &LoadPoint::load);
            const auto round = next_round(curve);
            if (round.empty()) {
                ++progress_.curves_done;
                return;
            }
            for (const auto& point : round) {
                curve.points.push_back(point);
                const Job job{index, curve.points.size() - 1};
                if (reuse(job)) continue;
                waiting_.push_back(job);
                ++unfinished_[index];
            }
        }
    }

    void read_outputs(const Job& job) const {
        const auto files = files_of(job);
        const auto result = read_measured(files.result);
        if (maps_links(job))
            point_of(job).links = read_link_map(files.links, study_.curves[job.curve].torus, result.cycles);
        point_of(job).result = result;
    }

    bool reuse(const Job& job) {
        if (!folder_.held(files_of(job).result)) return false;
        try {
            read_outputs(job);
        } catch (const BadInput&) {
            return false;
        }
        ++progress_.reused;
        return true;
    }

    void start(const Job& job) {
        const auto files = files_of(job);
        auto words = options_.command;
        const auto arguments = study_.arguments(study_.curves[job.curve], point_of(job));
        words.insert(words.end(), arguments.begin(), arguments.end());
        words.insert(words.end(), {"--json", files.result});
        if (maps_links(job)) words.insert(words.end(), {"--links", files.links});
        running_.emplace(start_process(words, files.log), job);
    }

    void finish(const EndedProcess& process) {
        const auto ended = running_.extract(process.id);
        if (!ended) return;
        const Job job = ended.mapped();
        const auto log = files_of(job).log;
        try {
            if (!process.failure.empty()) {
                const auto complaint = read_complaint(log);
                throw BadInput(complaint.empty() ? process.failure : complaint + " (" + process.failure + ")");
            }
            read_outputs(job);
            remove(log);
            ++progress_.ran;
        } catch (const BadInput& error) {
            point_of(job).error = error.what();
            ++progress_.failed;
        }
        if (--unfinished_[job.curve] == 0) plan_round(job.curve);
    }

    Study& study_;
    const StudyFolder& folder_;
    const SweepOptions& options_;
    std::vector<int> unfinished_;  ///< By curve.
    std::deque<Job> waiting_;
    std::map<pid_t, Job> running_;
    SweepProgress progress_;
};

}  // namespace

SweepProgress sweep(Study& study, const StudyFolder& folder, const SweepOptions& options) {
    return Sweep(study, folder, options).run();
}

}  // namespace ouro
