#include "dudo/lp/payoff_table.hpp"

#include <cmath>
#include <string>
#include <utility>

#include "dudo/support/error.hpp"

namespace dudo {
namespace {

constexpr int kMostShowdownsLog2 = 26;

/// For each deal, how many of all the dice count under a tally.
std::vector<std::uint8_t> counts_by_deal(const AnyRound& round, int tally) {
  std::vector<std::uint8_t> totals{0};
  for (Seat seat = 0; seat < round.players(); ++seat) {
    for (const std::uint8_t earlier : std::exchange(totals, {})) {
      for (const std::uint8_t own : round.counts(seat, tally)) totals.push_back(earlier + own);
    }
  }
  return totals;
}

}  // namespace

PayoffTable::PayoffTable(const AnyRound& round, Seat seat)
    : endings_(round.spots().size() - 1),
      openers_(round.hands(0).size()),
      responders_(round.hands(1).size()) {
  round.check_seat(seat);
  double size = static_cast<double>(endings_) * round.players();
  for (Seat each = 0; each < round.players(); ++each) size *= round.hands(each).size();
  if (size > 1 << kMostShowdownsLog2) {
    throw TooLargeError(
        "this round has about 2^" + std::to_string(std::lround(std::ceil(std::log2(size)))) +
        " showdowns, and a table of them holds at most 2^" + std::to_string(kMostShowdownsLog2));
  }
  payoffs_.reserve(static_cast<std::size_t>(size));
  std::vector<double> by_count(round.total_dice() + 1);
  for (Seat mover = 0; mover < round.players(); ++mover) {
    for (int at = kStart + 1; at < round.spots().size(); ++at) {
      const auto spot = static_cast<Spot>(at);
      for (int count = 0; count < std::ssize(by_count); ++count) {
        by_count[count] = round.payoff(seat, round.call_at(mover, spot, count));
      }
      for (const int count : counts_by_deal(round, round.spots().tally(spot))) {
        payoffs_.push_back(by_count[count]);
      }
    }
  }
}

}  // namespace dudo
