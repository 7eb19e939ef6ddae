#pragma once

#include "dudo/evaluate/best_response.hpp"
#include "support/thread_pool.hpp"

namespace dudo {

/// `certify`, on threads that the caller already has.
double certify(const Subgame& subgame, Player owner, const Tree& tree, std::span<const Pin> pins,
               ThreadPool& pool, const Poll& poll);

}  // namespace dudo
