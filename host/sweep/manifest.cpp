#include "sweep/manifest.hpp"

#include <fmt/format.h>

#include <boost/crc.hpp>
#include <nlohmann/json.hpp>

#include "fabric/fabric_options.hpp"
#include "formats/text_file.hpp"

namespace ouro {
namespace {

constexpr int study_format = 1;

std::uint32_t checksum_of(const std::string& text) {
    boost::crc_32_type crc;
    crc.process_bytes(text.data(), text.size());
    return crc.checksum();
}

}  // namespace

StudyInputs read_inputs(const Study& study) {
    StudyInputs inputs;
    for (const auto& axis : study.axes) {
        if (!axis.names_files) continue;
        for (const auto& name : axis.values) inputs[name] = read_text_file(name);
    }
    return inputs;
}

/// Defaults are left out, so that a release with a new option still knows its older studies.
Json manifest_of(const Study& study, const StudyInputs& inputs) {
    Json manifest;
    manifest["format"] = study_format;
    manifest["version"] = OURO_VERSION;
    manifest["rtl_hash"] = rtl_hash();
    manifest["options"] = Json::object();
    manifest["checksums"] = Json::object();
    for (const auto& axis : study.axes) {
        if (axis.is_default || axis.incidental) continue;
        manifest["options"][axis.key] = axis.values;
        if (!axis.names_files) continue;
        for (const auto& name : axis.values) manifest["checksums"][name] = checksum_of(inputs.at(name));
    }
    if (!study.loads.empty()) manifest["options"]["load"] = study.loads;
    // As it will read back: a file's name need not be UTF-8.
    return Json::parse(manifest.dump(-1, ' ', false, Json::error_handler_t::replace));
}

bool is_of_same_build(const Json& stored, const Json& wanted) {
    return stored.value("version", Json()) == wanted["version"] &&
           stored.value("rtl_hash", Json()) == wanted["rtl_hash"];
}

std::string difference(const Json& stored, const Json& wanted) {
    if (!stored.is_object() || !stored.contains("options") || !stored["options"].is_object() ||
        stored.value("format", Json()) != study_format) {
        return "its study.json is not one that this Ouro wrote";
    }
    const bool same_build = is_of_same_build(stored, wanted);
    for (const auto& [options, others] :
         {std::pair(&wanted["options"], &stored["options"]), {&stored["options"], &wanted["options"]}}) {
        for (const auto& item : options->items()) {
            const Json other = others->value(item.key(), Json());
            const bool may_be_a_default_there = !same_build && other.is_null() && item.value().size() == 1;
            if (other != item.value() && !may_be_a_default_there) return fmt::format("--{} differs", item.key());
        }
    }
    return stored.value("checksums", Json()) == wanted["checksums"] ? "" : "an input file has changed";
}

}  // namespace ouro
