#include "processes/shell_words.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace ouro {

std::string shell_line(const std::vector<std::string>& words) {
    constexpr auto plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:@_";
    std::string line;
    for (const std::string& word : words) {
        if (!line.empty()) line += ' ';
        const bool is_plain = !word.empty() && word.find_first_not_of(plain) == std::string::npos;
        line += is_plain ? word : "'" + boost::replace_all_copy(word, "'", R"('\'')") + "'";
    }
    return line;
}

}  // namespace ouro
