#include "formats/json_result.hpp"

#include <nlohmann/json.hpp>

#include "fabric/fabric_options.hpp"
#include "formats/text_file.hpp"

namespace ouro {
namespace {

struct SettingToJson {
    Json operator()(std::monostate /*none*/) const { return nullptr; }
    Json operator()(const auto& value) const { return value; }
};

}  // namespace

Json as_json(const Setting& setting) {
    return std::visit(SettingToJson(), setting);
}

Json as_json(const Configuration& configuration) {
    auto json = Json::object();
    for (const auto& [name, setting] : configuration) json[name] = as_json(setting);
    return json;
}

std::string json_result(std::string_view command, const Configuration& configuration, const Json& result) {
    Json whole;
    whole["format"] = result_format;
    whole["command"] = command;
    whole["version"] = OURO_VERSION;
    whole["rtl_hash"] = rtl_hash();
    whole["flit_bits"] = flit_bits();
    whole["configuration"] = as_json(configuration);
    for (const auto& item : result.items()) whole[item.key()] = item.value();
    // A file's name need not be UTF-8.
    return whole.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json read_json_file(const std::filesystem::path& file) {
    constexpr std::size_t most_kibibytes = 16'384;
    // Copying a value takes stack for each level.
    constexpr int deepest = 32;
    const auto refuse_depth = [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        if (depth <= deepest) return true;
        throw BadInput(file.string() + " is nested more than " + std::to_string(deepest) + " deep");
    };
    Json json = Json::parse(read_text_file(file, most_kibibytes), refuse_depth, false);
    if (json.is_discarded()) throw BadInput(file.string() + " is not JSON");
    return json;
}

}  // namespace ouro
