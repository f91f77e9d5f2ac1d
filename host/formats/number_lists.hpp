#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ouro {

/// "1,234" or "12,345,678", with `mark` for the comma.
bool is_in_thousands(std::string_view text, char mark);

/// A cell that lists whole numbers, any of which a spreadsheet may have written with its thousands marked.
struct NumberList {
    /// Neighbours, such as 1 and 124, that could also be one number.
    struct Doubt {
        std::int64_t number;
        char mark;
    };

    std::vector<std::string> items;  ///< Without the marks, where they can be nothing else.
    std::vector<Doubt> doubts;
};

/// `comma_may_be_point` in files where it is no separator. Throws BadInput for "1.000" and its like.
NumberList split_numbers(std::string_view cell, bool comma_may_be_point);

/// Throws BadInput if a list that a user typed holds "1,024" or the like, which can hardly mean 1 and 24.
void refuse_thousands_in_list(std::string_view list);

}  // namespace ouro
