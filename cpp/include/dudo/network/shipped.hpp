#pragma once

#include <filesystem>

#include "dudo/equity/match_equity.hpp"
#include "dudo/network/kind.hpp"

namespace dudo {

/// The file of a shipped network. Throws FileError.
std::filesystem::path shipped_network(NetworkKind kind);

/// The model of the match that `master` plays by, from its file. Throws FileError.
const MatchEquity& master_equity();

}  // namespace dudo
