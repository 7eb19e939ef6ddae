#include "cfr/kernel_tables.hpp"

#include <algorithm>
#include <utility>

#include "cfr/floor.hpp"
#include "cfr/growing_tree.hpp"
#include "kernels/regret.hpp"
#include "ranges/showdown.hpp"

namespace dudo::cfr {
namespace {

using kernels::kCounts;
using kernels::kTallyGroup;

int padded(int size, int unit) { return (size + unit - 1) / unit * unit; }

}  // namespace

KernelTables::KernelTables(const Subgame& subgame, std::vector<Pin> pins,
                           std::span<const Rung> openings)
    : subgame_(subgame),
      pins_(std::move(pins)),
      forced_(subgame, pins_, openings),
      least_(round().payoff_range().first),
      most_(round().payoff_range().second),
      tallies_(padded(round().spots().tallies(), kTallyGroup)),
      moves_(round().spots().size()) {
  for (Spot spot = kStart; spot < static_cast<Spot>(moves_.size()); ++spot) {
    tally_.push_back(static_cast<std::uint8_t>(round().spots().tally(spot)));
    truth_.push_back(spot == kStart ? 1 : chance_true(subgame, spot));
    for (const auto [rung, to] : round().spots().moves(spot)) {
      moves_[spot].push_back({step_of(rung), static_cast<std::uint16_t>(to)});
    }
  }
  for (const Player player : kPlayers) {
    tabulate_hands(player);
    tabulate_payoffs(player);
  }
}

void KernelTables::tabulate_hands(Player player) {
  Seat& own = seats_[seat(player)];
  const std::size_t width = padded_hands(player);
  own.count.resize(width * tallies_);
  own.count_by_tally.resize(width * tallies_);
  own.packed_counts.resize(width * tallies_ / kTallyGroup);
  own.units.resize(own.packed_counts.size());
  for (int tally = 0; tally < round().spots().tallies(); ++tally) {
    const auto counts = round().counts(player, tally);
    for (std::size_t hand = 0; hand < counts.size(); ++hand) {
      own.count[(hand * tallies_) + tally] = counts[hand];
      own.count_by_tally[(tally * width) + hand] = counts[hand];
      const std::size_t row = (tally / kTallyGroup * width) + hand;
      const int place = tally % kTallyGroup;
      own.packed_counts[row] |= std::uint32_t{counts[hand]} << (place * kernels::kCountBits);
      own.units[row].at[(place * kCounts) + counts[hand]] = 1;
    }
  }
  for (int hand = 0; hand < round().hands(player).size(); ++hand) {
    own.odds.push_back(static_cast<float>(weight(player, hand)));
    own.all_hands.push_back(new_entry(hand, 1, own.odds.back()));
  }
}

double KernelTables::weight(Player player, int hand) const {
  constexpr double kLeastWeight = 1e-12;
  return std::max(subgame_.range(player)[hand], kLeastWeight);
}

void KernelTables::tabulate_payoffs(Player player) {
  const double middle = (player == Player::kOpener ? 0.5 : -0.5) * (least_ + most_);
  const double scale = payoff_range() > 0 ? 2 / payoff_range() : 0;
  const Showdown showdown(round(), player);
  for (const Player mover : kPlayers) {
    Seat& own = seats_[seat(player)];
    auto& rows = mover == player ? own.as_claimant : own.as_challenger;
    rows.resize(tally_.size() * kCounts);
    for (Spot spot = kStart + 1; spot < static_cast<Spot>(tally_.size()); ++spot) {
      for (int theirs = 0; theirs <= round().dice(other(player)); ++theirs) {
        for (int count = 0; count <= round().dice(player); ++count) {
          const double payoff = showdown.payoffs(mover, spot)[count + theirs];
          rows[(spot * kCounts) + theirs].at[count] = static_cast<float>((payoff - middle) * scale);
        }
      }
    }
  }
}

kernels::Side KernelTables::side(Player player) const {
  const Seat& own = seats_[seat(player)];
  return {.hands = round().hands(player).size(),
          .padded_hands = padded_hands(player),
          .tallies = tallies_,
          .their_counts = round().dice(other(player)) + 1,
          .count = own.count.data(),
          .count_by_tally = own.count_by_tally.data(),
          .packed_counts = own.packed_counts.data(),
          .units = own.units.data(),
          .tally = tally_.data(),
          .as_claimant = own.as_claimant.data(),
          .as_challenger = own.as_challenger.data()};
}

int KernelTables::padded_hands(Player player) const {
  return padded(round().hands(player).size(), kernels::kBlock);
}

}  // namespace dudo::cfr
