#pragma once

#include <string>
#include <vector>

#include "diagnosis/diagnosis.hpp"

// A diagnosis in words, for the terminal and the report.
namespace ouro::diagnosis {

std::string headline(const Diagnosis& diagnosis);
/// What to fix, a sentence each, the most rewarding first.
std::vector<std::string> advice(const Diagnosis& diagnosis);
/// A few lines for the terminal.
std::string summary(const Diagnosis& diagnosis);

/// "rank 3", "ranks 0-3, 8".
std::string name_ranks(const std::vector<int>& ranks);
/// "3 x+ (to node 4)".
std::string name_of(const ContendedLink& link);
/// "46 %".
std::string share_of(Cycle part, Cycle whole);

}  // namespace ouro::diagnosis
