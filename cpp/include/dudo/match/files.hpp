#pragma once

// Solutions in files of the flat form, which needs no other library to read.
// A file that is missing, damaged or of another form throws FileError, with its name.

#include <filesystem>
#include <optional>
#include <string>
#include <variant>

#include "dudo/match/solution.hpp"
#include "dudo/multiway/solver.hpp"
#include "dudo/support/data.hpp"

namespace dudo {

/// The shipped solution of the two-player match from five dice each.
/// Throws InputError if none is shipped for these rules.
MatchSolution presolved(const Rules& rules = {});
/// The file that serves these rules, if one is shipped.
std::optional<std::filesystem::path> shipped_file(const Rules& rules);

/// A solved match, with the bounds that the file states. Each strategy is unpacked when
/// it is asked for, from a copy of the file in memory.
MatchSolution load(const std::filesystem::path& path);
Solution load_round(const std::filesystem::path& path);
MultiwaySolution load_multiway(const std::filesystem::path& path);

/// Leaves the old file or the whole new one.
void save(const MatchSolution& solution, const std::filesystem::path& path);
void save(const Solution& solution, const std::filesystem::path& path);
void save(const MultiwaySolution& solution, const std::filesystem::path& path);

/// Whether `load` is the one for this file.
bool holds_match(const std::filesystem::path& path);

/// A file's bytes, and back. `name` is for messages.
std::string to_flat(const MatchSolution& solution);
std::string to_flat(const Solution& solution);
std::string to_flat(const MultiwaySolution& solution);
using AnySolution = std::variant<Solution, MatchSolution, MultiwaySolution>;
AnySolution from_flat(std::string bytes, const std::string& name);

}  // namespace dudo
