#pragma once

#include <stdexcept>

namespace ouro {

/// Options or input that cannot be used. The text is one line: what is wrong and where. Commands exit with 2.
class BadInput : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A run that went wrong: a wrong delivery, a deadlock. Commands exit with 1.
class RunFailure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace ouro
