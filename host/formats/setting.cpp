#include "formats/setting.hpp"

#include <fmt/format.h>

namespace ouro {
namespace {

struct SettingToText {
    std::string operator()(std::monostate /*none*/) const { return {}; }
    std::string operator()(const std::vector<std::string>& words) const {
        return fmt::to_string(fmt::join(words, " "));
    }
    std::string operator()(const auto& value) const { return fmt::to_string(value); }
};

}  // namespace

std::string as_text(const Setting& setting) {
    return std::visit(SettingToText(), setting);
}

}  // namespace ouro
