#include "multiway/kernel_tables.hpp"

#include <algorithm>
#include <ranges>

#include "dudo/strategy/tree.hpp"
#include "kernels/showdown.hpp"
#include "multiway/tuning.hpp"

namespace dudo::multiway {

KernelTables::KernelTables(const MultiwayRound& round, int floor)
    : round_(round),
      floor_(floor),
      players_(round.players()),
      spots_(round.spots().size()),
      tallies_(round.spots().tallies()),
      total_slots_(round.total_dice() + 1),
      seats_(round.players()) {
  for (int spot = kStart; spot < spots_; ++spot) {
    tally_.push_back(round.spots().tally(static_cast<Spot>(spot)));
  }
  for (Seat seat = 0; seat < round.players(); ++seat) {
    tabulate_hands(seat);
    tabulate_payoffs(seat);
    priors_[seat] = seats_[seat].prior.data();
  }
}

std::span<const Spots::Move> KernelTables::moves(Rung rung, Spot spot) const {
  const auto legal = round_.spots().moves(spot);
  if (rung != kNoRung) return legal;
  const auto from = [&](int lowest) {
    return std::ranges::lower_bound(legal, lowest, {}, &Spots::Move::rung);
  };
  return {from(floor_), from(round_.spots().calza_rung())};
}

std::vector<Spots::Move> KernelTables::passes() const {
  std::vector<Spots::Move> found;
  for (const Spot pass : pass_spots(round_.spots(), floor_)) found.push_back({kNoRung, pass});
  return found;
}

std::size_t KernelTables::widest() const {
  return std::ranges::max(seats_ |
                          std::views::transform([](const Own& own) { return own.odds.size(); }));
}

void KernelTables::tabulate_hands(Seat seat) {
  Own& own = seats_[seat];
  const Hands& hands = round_.hands(seat);
  constexpr std::size_t kUnit = kernels::kHandPadding;
  const std::size_t width = (hands.size() + kUnit - 1) / kUnit * kUnit;
  own.odds.assign(hands.probabilities().begin(), hands.probabilities().end());
  own.odds.resize(width);
  own.count_by_tally.resize(width * tallies_);
  own.prior.resize(tallies_);
  for (int tally = 0; tally < tallies_; ++tally) {
    const auto counts = round_.counts(seat, tally);
    for (std::size_t hand = 0; hand < counts.size(); ++hand) {
      own.count_by_tally[(tally * width) + hand] = counts[hand];
      own.prior[tally].at[counts[hand]] += own.odds[hand];
    }
  }
  own.side.hands = hands.size();
  own.side.padded_hands = static_cast<int>(width);
  own.side.count_by_tally = own.count_by_tally.data();
}

void KernelTables::tabulate_payoffs(Seat seat) {
  const double pass_penalty = seat == 0 ? 0 : kTuning.floors.pass_penalty;
  Own& own = seats_[seat];
  for (Seat mover = 0; mover < round_.players(); ++mover) {
    if (mover != seat) own.others_dice.push_back(round_.dice(mover));
    for (int spot = kStart; spot < spots_; ++spot) {
      kernels::TotalTable& payoffs = own.payoffs[0].emplace_back();
      kernels::TotalTable& after_pass = own.payoffs[1].emplace_back();
      for (int count = 0; spot != kStart && count < total_slots_; ++count) {
        const auto payoff = [&](Seat paid) {
          return round_.payoff_at(paid, mover, static_cast<Spot>(spot), count);
        };
        payoffs.at[count] = static_cast<float>(payoff(seat));
        after_pass.at[count] = static_cast<float>(payoff(seat) - (pass_penalty * payoff(0)));
      }
    }
  }
}

}  // namespace dudo::multiway
