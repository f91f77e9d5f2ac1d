#include "topology/worm_vectors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "topology/worm_path.hpp"

namespace ouro::test {
namespace {

/// The next word, as in "5,9,17" or "8x8".
std::vector<int> read_numbers(std::istream& words) {
    std::vector<int> numbers;
    do {
        words >> numbers.emplace_back();
    } while (words.good() && words.get() != ' ');
    return numbers;
}

MulticastVector read_multicast(const Torus& torus, std::istream& words, const std::string& line) {
    std::string plan;
    int source = 0;
    words >> plan >> source;
    MulticastVector multicast{torus.name() + " " + line,
                              static_cast<Plan>(std::ranges::find(plan_names(), plan) - plan_names().begin()),
                              torus.node(source)};
    for (const int node : read_numbers(words)) multicast.destinations.push_back(torus.node(node));
    return multicast;
}

std::vector<int> numbers_of(const std::vector<Node>& nodes) {
    std::vector<int> numbers(nodes.size());
    std::ranges::transform(nodes, numbers.begin(), [](Node node) { return number(node); });
    return numbers;
}

}  // namespace

std::vector<TorusVectors> worm_vectors() {
    std::vector<TorusVectors> shapes;
    std::ifstream file(OURO_WORM_VECTORS);
    for (std::string line; std::getline(file, line);) {
        std::istringstream words(line);
        std::string kind;
        words >> kind;
        if (kind == "torus") {
            shapes.push_back({Torus(read_numbers(words)), read_numbers(words)});
        } else if (kind == "multicast") {
            shapes.back().multicasts.push_back(read_multicast(shapes.back().torus, words, line));
        } else if (kind == "worm") {
            words >> kind;
            shapes.back().multicasts.back().worms.push_back({kind, read_numbers(words), read_numbers(words)});
        }
    }
    if (shapes.empty()) throw std::runtime_error("no vectors in " OURO_WORM_VECTORS);
    return shapes;
}

std::vector<WormVector> planned_worms(const Torus& torus, const MulticastVector& multicast) {
    std::vector<WormVector> worms;
    for (const Worm& worm : plan_multicast(torus, multicast.plan, multicast.source, multicast.destinations).worms) {
        worms.push_back({worm.network == Network::high ? "high" : "low", numbers_of(worm.destinations),
                         numbers_of(worm_path(torus, multicast.source, worm))});
    }
    return worms;
}

std::ostream& operator<<(std::ostream& out, const WormVector& worm) {
    return out << fmt::format("{} {} via {}", worm.network, fmt::join(worm.destinations, ","),
                              fmt::join(worm.path, ","));
}

}  // namespace ouro::test
