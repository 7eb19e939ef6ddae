#pragma once

// An expansion grows the tree by some questions. These are the questions to the agent that promise
// to narrow the bounds most.

#include <cstdint>
#include <span>
#include <vector>

#include "audit/search.hpp"

namespace dudo::auditing {

/// How much one hand's values at a turn count toward the bounds.
struct HandWeight {
  std::uint32_t hand;
  double of_upper;  ///< Toward the upper one, which follows the moves that might be best.
  double of_lower;  ///< Toward the lower one, which follows the move that is guessed to be.
};

/// How much of the room above the exploiter's values something stands for, toward each bound.
struct Uncertainty {
  double of_upper = 0;
  double of_lower = 0;

  [[nodiscard]] double total() const { return of_upper + of_lower; }
  Uncertainty operator*(double share) const { return {share * of_upper, share * of_lower}; }
  Uncertainty& operator+=(Uncertainty more) {
    return *this = {of_upper + more.of_upper, of_lower + more.of_lower};
  }
};

struct Expansion {
  [[nodiscard]] double worth() const { return uncertainty.total() / queries; }

  Uncertainty uncertainty;
  double queries;
  Turn* turn;
  Branch* branch;
  Rung reply;  ///< To open its turn; or `kNoRung`, to ask about the branch's next chunk.
};

/// Every hand at the start of the round, by its odds times `weight`.
std::vector<HandWeight> root_weights(const Search& search, Uncertainty weight);

/// The expansions at and below a turn that are worth more than `least`.
std::vector<Expansion> expansions(const Search& search, Turn& turn,
                                  std::span<const HandWeight> weights, double least);

/// Keeps the best expansions, in order, until they take `budget` queries. It says whether they do.
bool keep_best(std::vector<Expansion>& found, double budget);

void expand(std::span<const Expansion> chosen, Querier& querier, const Querier::Options& options);

}  // namespace dudo::auditing
