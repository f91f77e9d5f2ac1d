#include "sweep/sweep.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include "processes/processes.hpp"
#include "support/errors.hpp"
#include "sweep/load_search.hpp"
#include "sweep/point_files.hpp"
#include "sweep/pooling.hpp"

namespace ouro {
namespace {

/// Watching the links slows a run, and each map makes the page larger.
constexpr std::size_t most_link_maps = 32;

/// Curves that differ only in their seed go in rounds together: when all of their points have ended, they ask for more.
class Sweep {
public:
    Sweep(Study& study, const StudyFolder& folder, const SweepOptions& options)
        : study_(study),
          folder_(folder),
          options_(options),
          families_(seed_families(study)),
          unfinished_(families_.size()) {}

    SweepProgress run() {
        for (std::size_t family = 0; family < families_.size(); ++family) plan_round(family);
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
        std::size_t family;
        std::size_t curve;
        std::size_t point;
    };

    [[nodiscard]] LoadPoint& point_of(const Job& job) const { return study_.curves[job.curve].points[job.point]; }
    [[nodiscard]] PointFiles files_of(const Job& job) const { return folder_.files(job.curve, point_of(job)); }
    [[nodiscard]] bool maps_links(const Job& job) const {
        return point_of(job).maps_links && job.curve < most_link_maps;
    }

    [[nodiscard]] std::vector<LoadPoint> given_points() const {
        std::vector<LoadPoint> points(std::max<std::size_t>(study_.loads.size(), 1));
        for (std::size_t index = 0; index < study_.loads.size(); ++index) points[index].load = study_.loads[index];
        points.back().maps_links = true;
        return points;
    }

    /// Returns false if the family is complete.
    bool add_round(std::size_t family) {
        const auto& members = families_[family];
        const Curve& first = study_.curves[members.front()];
        if (std::ranges::any_of(first.points, &LoadPoint::maps_links)) return false;
        const bool searches = first.generators && study_.loads.empty();
        bool has_added = false;
        for (const std::size_t curve : members) {
            has_added |= add(family, curve, searches ? searching_points(study_.curves[curve]) : given_points());
        }
        if (has_added) return true;
        const auto filling = filling_points(study_.curves_at(members));
        for (const std::size_t curve : members) add(family, curve, filling);
        return !filling.empty();
    }

    bool add(std::size_t family, std::size_t curve, const std::vector<LoadPoint>& points) {
        for (const auto& point : points) {
            study_.curves[curve].points.push_back(point);
            const Job job{family, curve, study_.curves[curve].points.size() - 1};
            if (reuse(job)) continue;
            waiting_.push_back(job);
            ++unfinished_[family];
        }
        return !points.empty();
    }

    void plan_round(std::size_t family) {
        while (unfinished_[family] == 0) {
            for (const auto curve : families_[family])
                std::ranges::sort(study_.curves[curve].points, {}, &LoadPoint::load);
            if (add_round(family)) continue;
            progress_.curves_done += families_[family].size();
            return;
        }
    }

    /// Returns what is wrong with them, if anything is.
    [[nodiscard]] std::string read_outputs(const Job& job) const try {
        const auto files = files_of(job);
        const auto result = read_run_result(files.result);
        if (maps_links(job))
            point_of(job).links = read_link_map(files.links, study_.curves[job.curve].torus, result.cycles);
        point_of(job).result = result;
        return {};
    } catch (const BadInput& error) {
        return error.what();
    }

    bool reuse(const Job& job) {
        if (!folder_.held(files_of(job).result) || !read_outputs(job).empty()) return false;
        ++progress_.reused;
        return true;
    }

    void start(const Job& job) {
        const auto files = files_of(job);
        auto words = options_.command;
        const auto arguments = study_.arguments(study_.curves[job.curve], point_of(job), folder_.copies());
        words.insert(words.end(), arguments.begin(), arguments.end());
        words.insert(words.end(), {"--json", files.result});
        if (maps_links(job)) words.insert(words.end(), {"--links", files.links});
        running_.emplace(start_process(words, files.log), job);
    }

    static std::string why_failed(const EndedProcess& process, const std::filesystem::path& log) {
        const auto complaint = read_complaint(log);
        return complaint.empty() ? process.failure : complaint + " (" + process.failure + ")";
    }

    void finish(const EndedProcess& process) {
        const auto ended = running_.extract(process.id);
        if (!ended) return;
        const Job job = ended.mapped();
        const auto log = files_of(job).log;
        if (auto error = process.failure.empty() ? read_outputs(job) : why_failed(process, log); error.empty()) {
            remove(log);
            ++progress_.ran;
        } else {
            point_of(job).error = std::move(error);
            ++progress_.failed;
        }
        if (--unfinished_[job.family] == 0) plan_round(job.family);
    }

    Study& study_;
    const StudyFolder& folder_;
    const SweepOptions& options_;
    std::vector<std::vector<std::size_t>> families_;
    std::vector<int> unfinished_;  ///< By family.
    std::deque<Job> waiting_;
    std::map<pid_t, Job> running_;
    SweepProgress progress_;
};

}  // namespace

SweepProgress sweep(Study& study, const StudyFolder& folder, const SweepOptions& options) {
    return Sweep(study, folder, options).run();
}

}  // namespace ouro
