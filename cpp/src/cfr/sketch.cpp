#include "cfr/sketch.hpp"

#include <algorithm>

#include "cfr/average.hpp"
#include "cfr/floor.hpp"
#include "dudo/strategy/strategy.hpp"

namespace dudo::cfr {

constexpr auto kSketch = kTuning.sketch;

bool Sketch::suits(const Tables& tables) {
  if (!tables.is_plain()) return false;
  const Round& round = tables.round();
  const int hands =
      std::max(round.hands(Player::kOpener).size(), round.hands(Player::kResponder).size());
  return hands * count_histories(round.spots()) <= kSketch.most_entries;
}

Sketch::Sketch(const Tables& tables)
    : tables_(tables), engine_(tables, GrowingTree::whole(tables.round())) {}

void Sketch::step(Ledger& ledger, const Limits& limits, const Poll& poll) {
  const Round& round = tables_.round();
  Team alone;
  const Prices prices{.grows = true,
                      .entry = kSketch.price,
                      .appetite = kSketch.appetite,
                      .may_start = Floor{}.starts(round, false),
                      .lowest_raise = 0};
  if (iterations_ > 0) engine_.reshape({prices, prices}, alone, poll);

  const auto length =
      std::min<std::uint64_t>(kSketch.epoch_length, limits.iterations - iterations_);
  const Stretch stretch{.after = static_cast<double>(iterations_),
                        .iterations = static_cast<int>(length),
                        .discounts = kSketch.discounts,
                        .least_played = 0};
  work_ += engine_.iterate(stretch, alone, poll).work;
  iterations_ += length;

  const bool last = iterations_ == limits.iterations || work_ >= limits.work;
  if (last || iterations_ > std::uint64_t{kSketch.uncertified_epochs} * kSketch.epoch_length) {
    const Rounding rounding{.bits = kTuning.storing.coarse_bits, .least_reach = 0};
    for (const Player owner : kPlayers) {
      ledger.offer(
          {tables_, owner, average_strategy(engine_.tree(), tables_, owner, rounding), alone});
    }
  }
}

bool Sketch::is_finished() const {
  return iterations_ >= std::uint64_t{kSketch.epochs} * kSketch.epoch_length;
}

}  // namespace dudo::cfr
