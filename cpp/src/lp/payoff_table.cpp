#include "dudo/lp/payoff_table.hpp"

#include <string>

#include "dudo/support/error.hpp"

namespace dudo {
namespace {

constexpr std::size_t kMostShowdowns = std::size_t{1} << 26;

}  // namespace

PayoffTable::PayoffTable(const Round& round)
    : endings_(round.spots().size() - 1),
      openers_(round.hands(Player::kOpener).size()),
      responders_(round.hands(Player::kResponder).size()) {
  const std::size_t size = kPlayers.size() * endings_ * openers_ * responders_;
  if (size > kMostShowdowns) {
    throw TooLargeError("this round has " + std::to_string(size) +
                        " showdowns, and a table of them holds at most 2^26");
  }
  payoffs_.reserve(size);
  for (const Player mover : kPlayers) {
    for (int at = kStart + 1; at < round.spots().size(); ++at) {
      const auto spot = static_cast<Spot>(at);
      const int tally = round.spots().tally(spot);
      for (const int openers : round.counts(Player::kOpener, tally)) {
        for (const int responders : round.counts(Player::kResponder, tally)) {
          payoffs_.push_back(round.payoff_at(Player::kOpener, mover, spot, openers + responders));
        }
      }
    }
  }
}

}  // namespace dudo
