#pragma once

// Which questions to the agent promise to narrow the bounds most.

#include <cstdint>
#include <span>
#include <vector>

#include "audit/search.hpp"

namespace dudo::auditing {

/// How much one hand's values at a turn count toward the bounds.
struct Flow {
  std::uint32_t hand;
  double hopeful;  ///< Toward the upper one, which follows the moves that might be best.
  double careful;  ///< Toward the lower one, which follows the move that is guessed to be.
};

/// How much of the room above the exploiter's values something stands for, toward each bound.
struct Doubt {
  double hopeful = 0;
  double careful = 0;

  [[nodiscard]] double total() const { return hopeful + careful; }
  Doubt operator*(double share) const { return {share * hopeful, share * careful}; }
  Doubt& operator+=(Doubt more) { return *this = {hopeful + more.hopeful, careful + more.careful}; }
};

struct Prospect {
  [[nodiscard]] double worth() const { return doubt.total() / queries; }

  Doubt doubt;
  double queries;
  Turn* turn;
  Branch* branch;
  Rung reply;  ///< To open its turn; or `kNoRung`, to ask about the branch's next helping.
};

/// Every hand at the start of the round, by its odds times `weight`.
std::vector<Flow> whole_flow(const Search& search, Doubt weight);

/// The prospects at and below a turn that are worth more than `least`.
std::vector<Prospect> prospects(const Search& search, Turn& turn, std::span<const Flow> flow,
                                double least);

/// Keeps the best prospects, in order, until they take `budget` queries. It says whether they do.
bool keep_best(std::vector<Prospect>& found, double budget);

void pursue(std::span<const Prospect> chosen, Interview& interview, const Interview::Terms& terms);

}  // namespace dudo::auditing
