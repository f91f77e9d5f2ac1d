#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "formats/values.hpp"

namespace ouro {

/// The `name = value;` settings of a BookSim configuration. It remembers which were asked for. Throws BadInput.
class BooksimFile {
public:
    explicit BooksimFile(const std::filesystem::path& file);

    /// Each takes BookSim's default. Of a list with an item for each traffic class, they return the first.
    std::string text(const std::string& name, std::string_view otherwise);
    int integer(const std::string& name, int otherwise, int least, int most = std::numeric_limits<int>::max());
    double real(const std::string& name, double otherwise, double least, double most);
    /// One number, or a list in braces.
    std::vector<int> integers(const std::string& name, int otherwise, int least, int most);

    /// "file:line: name: why".
    [[nodiscard]] BadInput refusal(const std::string& name, std::string_view why) const;
    /// Calls `parse`, and turns its BadInput into such a refusal.
    template <typename Parse>
    auto checked(const std::string& name, const Parse& parse) const try {
        return parse();
    } catch (const BadInput& error) {
        throw refusal(name, error.what());
    }

    [[nodiscard]] std::vector<std::string> unread_names() const;

private:
    struct Entry {
        std::string value;
        std::size_t line;
        bool is_read = false;
    };

    std::filesystem::path file_;
    std::map<std::string, Entry> entries_;
};

/// The items of "{a,{b,c}}", which may be lists again. Any other text is one item.
std::vector<std::string> booksim_items(std::string_view text);

}  // namespace ouro
