#include "cfr/tables.hpp"

#include <algorithm>

#include "kernels/regret.hpp"

namespace dudo::cfr {

using kernels::kCounts;

Tables::Tables(const Round& round)
    : round_(round),
      least_(std::min(std::ranges::min(round.payoffs()[0]), std::ranges::min(round.payoffs()[1]))),
      most_(std::max(std::ranges::max(round.payoffs()[0]), std::ranges::max(round.payoffs()[1]))) {
  const Ladder& ladder = round.ladder();
  for (int rung = 0; rung < ladder.size(); ++rung) {
    face_.push_back(static_cast<std::uint8_t>(number(ladder.claim(rung).face) - 1));
  }
  for (const Player player : kPlayers) {
    tabulate_hands(player);
    seats_[seat(player)].as_claimant = payoffs(player, player);
    seats_[seat(player)].as_challenger = payoffs(player, other(player));
  }
}

void Tables::tabulate_hands(Player player) {
  Seat& own = seats_[seat(player)];
  const Hands& hands = round_.hands(player);
  const std::size_t padded = padded_hands(player);
  own.count.resize(padded * kernels::kFaceSlots);
  own.count_by_face.resize(padded * round_.rules().faces);
  for (int face = 0; face < round_.rules().faces; ++face) {
    const auto counts = hands.counts(face_of(face + 1));
    for (std::size_t hand = 0; hand < counts.size(); ++hand) {
      own.count[(hand * kernels::kFaceSlots) + face] = counts[hand];
      own.count_by_face[(face * padded) + hand] = counts[hand];
    }
  }
  for (const Player holder : {player, other(player)}) {
    for (const double odds : round_.hands(holder).probabilities()) {
      own.odds.push_back(static_cast<float>(odds));
    }
  }
}

std::vector<kernels::ByCount> Tables::payoffs(Player player, Player claimant) const {
  const double middle = (player == Player::kOpener ? 0.5 : -0.5) * (least_ + most_);
  const double scale = payoff_range() > 0 ? 2 / payoff_range() : 0;

  std::vector<kernels::ByCount> rows(face_.size() * kCounts);
  for (int rung = 0; rung < round_.ladder().size(); ++rung) {
    for (int theirs = 0; theirs <= round_.dice(other(player)); ++theirs) {
      for (int own = 0; own <= round_.dice(player); ++own) {
        const double payoff = round_.payoff(player, claimant, rung, own + theirs);
        rows[((rung + 1) * kCounts) + theirs].at[own] =
            static_cast<float>((payoff - middle) * scale);
      }
    }
  }
  return rows;
}

kernels::Side Tables::side(Player player) const {
  const Seat& own = seats_[seat(player)];
  return {.hands = round_.hands(player).size(),
          .faces = round_.rules().faces,
          .their_counts = round_.dice(other(player)) + 1,
          .count = own.count.data(),
          .face = face_.data(),
          .as_claimant = own.as_claimant.data(),
          .as_challenger = own.as_challenger.data()};
}

int Tables::padded_hands(Player player) const {
  constexpr int kWidest = kernels::kBlock;
  return (round_.hands(player).size() + kWidest - 1) / kWidest * kWidest;
}

}  // namespace dudo::cfr
