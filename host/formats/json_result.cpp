#include "formats/json_result.hpp"

#include <nlohmann/json.hpp>

#include "fabric/fabric_options.hpp"

namespace ouro {
namespace {

struct SettingToJson {
    Json operator()(std::monostate /*none*/) const { return nullptr; }
    Json operator()(const auto& value) const { return value; }
};

}  // namespace

Json as_json(const Configuration& configuration) {
    auto json = Json::object();
    for (const auto& [name, setting] : configuration) json[name] = std::visit(SettingToJson(), setting);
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

}  // namespace ouro
