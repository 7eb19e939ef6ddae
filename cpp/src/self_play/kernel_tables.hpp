#pragma once

// Hands, spots and trees, laid out for the self-play kernels.

#include <cstdint>
#include <vector>

#include "dudo/strategy/tree.hpp"
#include "dudo/support/parallel.hpp"
#include "kernels/self_play.hpp"

namespace dudo {

/// The columns of an alias table that deals each hand with its probability, to within 2^-32.
std::vector<std::int32_t> dealing_table(const Hands& hands);

/// The storage of a `kernels::Graph`.
class GraphTables {
 public:
  explicit GraphTables(const Spots& spots);

  /// Whether the kernels need it, as the spots are more than a ladder.
  static bool needed(const Spots& spots);

  [[nodiscard]] kernels::Graph graph() const {
    return {step_.data(), actions_.data(), by_step_.data(), by_action_.data(), width_};
  }

 private:
  std::int32_t width_;
  std::vector<std::int32_t> step_;
  std::vector<std::int32_t> actions_;
  std::vector<std::int32_t> by_step_;
  std::vector<std::int32_t> by_action_;
};

/// The storage of a `kernels::MoveTable`. It holds only what each hand can reach.
struct Moves {
  std::vector<kernels::Column> columns;
  std::vector<std::int32_t> mixes;
  unsigned size_bits = 0;
  /// The `highest` of every hand before its first move. A uniform player may raise anything.
  std::int32_t first_highest = kernels::kAnyReply;

  [[nodiscard]] kernels::MoveTable table() const {
    return {columns.data(), mixes.data(), size_bits};
  }
};

/// Probabilities are rounded to multiples of 2^-24 or finer.
Moves moves_of(const Round& round, Player owner, const Tree& tree, const Poll& poll);

}  // namespace dudo
