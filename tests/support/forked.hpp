#pragma once

#include <functional>
#include <string>

namespace ouro::test {

/// Runs `body` in a child process, since a SystemC kernel elaborates only once, and returns the text that it returns.
/// A Boost.Test check that fails in there, an exception or a crash fails the calling test.
std::string forked_text(const std::function<std::string()>& body);

void forked(const std::function<void()>& body);

}  // namespace ouro::test
