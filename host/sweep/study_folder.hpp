#pragma once

#include <array>
#include <filesystem>
#include <set>
#include <string_view>

#include "sweep/study.hpp"

namespace ouro {

/// Where one point's run leaves its outputs.
struct PointFiles {
    std::filesystem::path result;
    std::filesystem::path links;
    std::filesystem::path log;
};

/// The folder of one study, which is this process's alone for as long as the object lives.
class StudyFolder {
public:
    static constexpr std::string_view manifest = "study.json";
    static constexpr std::string_view results = "results.csv";
    static constexpr std::string_view report = "report.html";
    static constexpr std::string_view points = "points";
    static constexpr std::array own_names{manifest, results, report, points};

    /// Makes the folder, or takes up one that holds the same study. Throws BadInput, having changed nothing.
    StudyFolder(const std::filesystem::path& path, const Study& study);
    StudyFolder(const StudyFolder&) = delete;
    StudyFolder& operator=(const StudyFolder&) = delete;
    ~StudyFolder();

    [[nodiscard]] std::filesystem::path file(std::string_view name) const { return path_ / name; }
    [[nodiscard]] PointFiles files(std::size_t curve, const LoadPoint& point) const;
    /// True if an earlier sweep left it. Asking the file system instead would make NFS remember that it was missing.
    [[nodiscard]] bool held(const std::filesystem::path& point_file) const { return held_.contains(point_file); }

private:
    void lock();
    void claim(const Study& study);

    std::filesystem::path path_;
    std::set<std::filesystem::path> held_;
    int lock_ = -1;
};

}  // namespace ouro
