#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string_view>

#include "formats/drafts.hpp"
#include "sweep/manifest.hpp"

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
    static constexpr const char* results = "results.csv";
    static constexpr const char* report = "report.html";

    /// The files and folders that such a study puts into its folder.
    static std::vector<std::string> own_names(const Study& study);

    /// Makes the folder, or takes up one that holds the same study. What another version of Ouro or of its RTL left
    /// there moves into a folder inside it. Throws BadInput, having changed nothing.
    StudyFolder(const std::filesystem::path& path, const Study& study);
    StudyFolder(const StudyFolder&) = delete;
    StudyFolder& operator=(const StudyFolder&) = delete;
    ~StudyFolder();

    [[nodiscard]] std::filesystem::path file(std::string_view name) const { return path_ / name; }
    [[nodiscard]] PointFiles files(std::size_t curve, const LoadPoint& point) const;
    /// True if an earlier sweep left it. Asking the file system instead would make NFS remember that it was missing.
    [[nodiscard]] bool held(const std::filesystem::path& point_file) const { return held_.contains(point_file); }
    /// By the input files' names, the copies that every point reads, so that no edit meanwhile reaches some of them.
    [[nodiscard]] const std::map<std::string, std::string>& copies() const { return copies_; }
    /// Where an earlier build's study has just been moved; empty if there was none.
    [[nodiscard]] const std::filesystem::path& earlier() const { return earlier_; }

    /// The tables, the page and the plots.
    void write_outputs(const Study& study, Drafts& drafts) const;

private:
    void lock();
    void claim(const Study& study, const StudyInputs& inputs);
    void set_aside(const Study& study);
    void keep_copies(const StudyInputs& inputs);

    std::filesystem::path path_;
    std::set<std::filesystem::path> held_;
    std::map<std::string, std::string> copies_;
    std::filesystem::path earlier_;
    int lock_ = -1;
};

}  // namespace ouro
