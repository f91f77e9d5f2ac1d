#include "cli/redistribute_arguments.hpp"

#include <fmt/format.h>

namespace ouro {
namespace {

redistribution::Extents parse_pair(std::string_view name, std::string_view text, std::size_t dimensions) {
    const auto sizes = parsed(name, [&] { return parse_extents(text); });
    if (sizes.size() != dimensions) {
        throw BadInput(fmt::format("{}: the array is {}-D, so expected {}, not {}", name, dimensions,
                                   dimensions == 1 ? "one number" : "ROWSxCOLUMNS", in_quotes(text)));
    }
    return {sizes.front(), dimensions == 1 ? 1 : sizes.back()};
}

redistribution::Layout parse_layout(std::string_view block_name, std::string_view block, std::string_view grid_name,
                                    std::string_view grid, std::size_t dimensions) {
    const auto grid_sizes = parse_pair(grid_name, grid, dimensions);
    try {
        return redistribution::make_layout(parse_pair(block_name, block, dimensions), grid_sizes);
    } catch (const redistribution::Refusal& refusal) {
        const bool grid_is_bad = refusal.fault == redistribution::Fault::grid;
        throw BadInput(fmt::format("{}: {}", grid_is_bad ? grid_name : block_name, refusal.what()));
    }
}

}  // namespace

RedistributeArguments::RedistributeArguments(Options& options) {
    options.heading("Array");
    options.text("--elements", elements_, "SIZE", "The array, as in 24000 or 500x300").require();
    options.integer("--element-bytes", element_bytes_, 1, 1 << 20, "Bytes in an element");
    options.text("--ranks", ranks_, "SIZE", "The grid that holds it, as in 16 or 4x4")
        .alias("-n")
        .alias("-np")
        .require();
    options.text("--from-block", from_block_, "SIZE", "Its blocks there").require();
    options.text("--to-ranks", to_ranks_, "SIZE", "The grid that is to hold it, if that is another");
    options.text("--to-block", to_block_, "SIZE", "Its blocks there").require();
    options.text("--keep", keep_, "WHAT",
                 "Relabel the target's ranks to keep in place an element (INDEX or ROW,COLUMN), or the most");
}

redistribution::Problem RedistributeArguments::resolve() const {
    const std::size_t dimensions = parsed("--elements", [&] { return parse_extents(elements_); }).size();
    if (dimensions > 2) throw BadInput(fmt::format("--elements: an array is 1-D or 2-D, not {}", in_quotes(elements_)));
    redistribution::Problem problem{
        parse_pair("--elements", elements_, dimensions),
        parse_layout("--from-block", from_block_, "--ranks", ranks_, dimensions),
        parse_layout("--to-block", to_block_, "--to-ranks", to_ranks_.empty() ? ranks_ : to_ranks_, dimensions)};
    try {
        check(problem, problem.places());
    } catch (const redistribution::Refusal& refusal) {
        throw BadInput(fmt::format("--elements: {}", refusal.what()));
    }
    parsed("--keep", [&] { read_keep(problem); });
    return problem;
}

void RedistributeArguments::read_keep(redistribution::Problem& problem) const {
    if (keep_.empty()) return;
    if (same_but_for_case(trimmed(keep_), "most")) {
        problem.keep = redistribution::Keep::most;
        return;
    }
    const auto [rows, columns] = problem.elements;
    const auto indices = split_list(keep_);
    problem.keep = redistribution::Keep::element;
    try {
        problem.kept_element = indices.size() == 2 && columns > 1 ? parse_integer(indices[0], 0, rows - 1) +
                                                                        parse_integer(indices[1], 0, columns - 1) * rows
                                                                  : parse_integer(keep_, 0, rows * columns - 1);
    } catch (const BadInput& error) {
        throw BadInput(fmt::format("give most, or an element inside the array: {}", error.what()));
    }
}

}  // namespace ouro
