#include "sweep/study_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <boost/crc.hpp>
#include <cerrno>
#include <nlohmann/json.hpp>

#include "formats/json_result.hpp"
#include "formats/output_file.hpp"
#include "formats/text_file.hpp"

namespace ouro {
namespace {

constexpr int study_format = 1;

std::uint32_t checksum_of(const std::filesystem::path& file) {
    const auto text = read_text_file(file);
    boost::crc_32_type crc;
    crc.process_bytes(text.data(), text.size());
    return crc.checksum();
}

/// Defaults are left out, so that a release with a new option still knows its older studies.
std::string manifest_of(const Study& study) {
    Json manifest;
    manifest["format"] = study_format;
    manifest["options"] = Json::object();
    manifest["checksums"] = Json::object();
    for (const auto& axis : study.axes) {
        if (axis.is_default || axis.incidental) continue;
        manifest["options"][axis.key] = axis.values;
        if (!axis.names_files) continue;
        for (const auto& name : axis.values) manifest["checksums"][name] = checksum_of(name);
    }
    if (!study.loads.empty()) manifest["options"]["load"] = study.loads;
    return manifest.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// How a stored manifest differs; empty if it does not.
std::string difference(const Json& stored, const Json& wanted) {
    if (!stored.is_object() || !stored.contains("options") || !stored["options"].is_object() ||
        stored.value("format", Json()) != study_format) {
        return "its study.json is not one that this Ouro wrote";
    }
    for (const auto* options : {&wanted["options"], &stored["options"]}) {
        for (const auto& item : options->items()) {
            if (stored["options"].value(item.key(), Json()) != wanted["options"].value(item.key(), Json())) {
                return fmt::format("--{} differs", item.key());
            }
        }
    }
    return stored.value("checksums", Json()) == wanted["checksums"] ? "" : "an input file has changed";
}

}  // namespace

StudyFolder::StudyFolder(const std::filesystem::path& path, const Study& study) : path_(path) {
    std::error_code error;
    std::filesystem::create_directories(path, error);
    if (error) throw BadInput(fmt::format("cannot make the folder {}: {}", path.string(), error.message()));
    lock();
    claim(study);
    std::filesystem::create_directory(file(points));
    for (const auto& entry : std::filesystem::directory_iterator(absolute(file(points)))) held_.insert(entry.path());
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

void StudyFolder::claim(const Study& study) {
    const auto wanted = manifest_of(study);
    for (const auto name : {manifest, results, report}) OutputFile(file(name)).check();
    if (exists(file(manifest))) {
        const auto why = difference(Json::parse(read_text_file(file(manifest)), nullptr, false), Json::parse(wanted));
        if (why.empty()) return;
        throw BadInput(fmt::format("{} holds a different study ({}); choose another folder", path_.string(), why));
    }
    for (const auto name : own_names) {
        if (!exists(symlink_status(file(name)))) continue;
        throw BadInput(fmt::format("{} exists, and is not of this study; choose another folder", file(name).string()));
    }
    OutputFile(file(manifest)).write(wanted);
}

PointFiles StudyFolder::files(std::size_t curve, const LoadPoint& point) const {
    auto stem = absolute(file(points)) / fmt::format("curve{}", curve);
    if (point.load) stem += fmt::format("-load{}", *point.load);
    return {stem.string() + ".json", stem.string() + ".links.csv", stem.string() + ".log"};
}

}  // namespace ouro
