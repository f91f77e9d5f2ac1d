#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "formats/setting.hpp"

namespace ouro {

/// To build one, include <nlohmann/json.hpp> in the source file. Keys stay in the order that they were added.
using Json = nlohmann::ordered_json;

Json as_json(const Setting& setting);
Json as_json(const Configuration& configuration);

/// Raised only for a change that would mislead a reader of older results.
inline constexpr int result_format = 1;

/// A command's result as JSON text: the keys of `result`, after those that say what made it.
std::string json_result(std::string_view command, const Configuration& configuration, const Json& result);

/// A small file that Ouro wrote. Throws BadInput if it is no JSON, or is far larger or deeper than any of those.
Json read_json_file(const std::filesystem::path& file);

}  // namespace ouro
