#include "multiway/floor.hpp"

#include <algorithm>
#include <numeric>

#include "multiway/tuning.hpp"
#include "ranges/multiway_showdown.hpp"

namespace dudo::multiway {

bool is_opening(const MultiwayRound& round, int rung) {
  return rung >= 0 && rung < round.ladder().size() && round.ladder().may_open(rung);
}

int effective_floor(const MultiwayRound& round, int opening) {
  return opening > round.spots().moves(kStart).front().rung ? opening : 0;
}

int first_floor(const MultiwayRound& round) {
  const Spots& spots = round.spots();
  const MultiwayShowdown showdown(round, 0);
  std::vector<Range> priors;
  priors.reserve(round.players());
  for (Seat seat = 0; seat < round.players(); ++seat) priors.push_back(Range::prior(round, seat));
  const double prize = 1.0 / (round.players() - 1);

  for (int safe = 0; const auto [rung, to] : spots.moves(kStart)) {
    Masses masses{};
    for (Seat seat = 0; seat < round.players(); ++seat) {
      masses[seat] = &priors[seat].by_count(spots.tally(to));
    }
    const ByCount challenged = showdown.by_count(0, to, masses);
    const double value =
        std::inner_product(challenged.begin(), challenged.end(), masses[0]->begin(), 0.0);
    const double chance = (value + 1) / (prize + 1);
    if (chance < kTuning.floors.safe_chance) return safe > round.rules().faces ? rung : 0;
    ++safe;
  }
  return 0;
}

int lowered_floor(const MultiwayRound& round, int floor) {
  return effective_floor(round, std::ranges::max(pass_openings(round.spots(), floor)));
}

std::vector<Rung> pass_openings(const Spots& spots, int floor) {
  const std::vector<std::uint8_t> pass_of = spots.passes(floor);
  std::vector<Rung> openings;
  for (const Spots::Move opening : spots.moves(kStart)) {
    if (opening.rung >= floor) break;
    if (pass_of[opening.rung] == openings.size()) openings.emplace_back();
    openings[pass_of[opening.rung]] = opening.rung;
  }
  return openings;
}

}  // namespace dudo::multiway
