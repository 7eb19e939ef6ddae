#include "opponents/kind_odds.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace dudo {
namespace {

constexpr float kNaiveAtFirst = 0.5F;
/// Each kind also strays into any quantity.
constexpr float kKindSloppiness = 0.08F;
/// The chances that in one round a naive seat turns expert, an expert turns naive, and a naive seat
/// takes up other habits. One who has shown skill must earn a naive reading slowly.
constexpr float kTurnsExpert = 0.02F;
constexpr float kTurnsNaive = 0.015F;
constexpr float kChangesHabits = 0.05F;
/// The kinds fit real players loosely, so the odds understate how naive those are.
constexpr float kLeanPerEvidence = 1.4F;
/// A smaller lean changes nothing, and costs time.
constexpr float kLeastLean = 0.05F;

}  // namespace

std::span<const NaivePlayer, KindOdds::kNaiveKinds> KindOdds::naive_kinds() {
  static const std::vector<NaivePlayer> kinds = [] {
    std::vector<NaivePlayer> drawn;
    Random random(0, 0);
    while (drawn.size() < kNaiveKinds) {
      Habits habits = Habits::draw(random);
      habits.sloppiness += kKindSloppiness;
      drawn.emplace_back(habits);
    }
    return drawn;
  }();
  return std::span(kinds).first<kNaiveKinds>();
}

KindOdds::KindOdds() : expert_(1 - kNaiveAtFirst) { naive_.fill(kNaiveAtFirst / kNaiveKinds); }

KindOdds::KindOdds(float expert, std::span<const float, kNaiveKinds> naive) : expert_(expert) {
  std::ranges::copy(naive, naive_.begin());
}

void KindOdds::observe(const Position& position, const network::Menu& menu, Hand hand, int choice,
                       float by_expert) {
  float sum = expert_ *= by_expert + kAnyMove;
  const std::span kinds = naive_kinds();
  for (int kind = 0; kind < kNaiveKinds; ++kind) {
    const float by_habit = kinds[kind].chance(position, menu, hand, choice);
    naive_[kind] *= by_habit + (kExpertMoves * (by_expert - by_habit)) + kAnyMove;
    sum += naive_[kind];
  }
  // However long the round, no kind is ever ruled out.
  constexpr float kLeastOdds = 1e-12F;
  expert_ = std::max(expert_ / sum, kLeastOdds);
  for (float& odds : naive_) odds = std::max(odds / sum, kLeastOdds);
}

void KindOdds::end_round() {
  const float naive = std::accumulate(naive_.begin(), naive_.end(), 0.0F);
  const float newly = ((kTurnsNaive * expert_) + (kChangesHabits * naive)) / kNaiveKinds;
  expert_ += (kTurnsExpert * naive) - (kTurnsNaive * expert_);
  for (float& odds : naive_) odds = (odds * (1 - kTurnsExpert - kChangesHabits)) + newly;
}

Habits KindOdds::habits() const {
  const float naive = std::accumulate(naive_.begin(), naive_.end(), 0.0F);
  Habits mean;
  for (int kind = 0; kind < kNaiveKinds; ++kind) {
    mean.add(naive_kinds()[kind].habits(), naive_[kind] / naive);
  }
  mean.add({.vagueness = 0.03F, .bluffing = 0.03F, .sloppiness = 0.05F}, 1);
  return mean;
}

SeatReading KindOdds::reading(float adapt) const {
  const float evidence = 1 - (expert_ / (1 - kNaiveAtFirst));
  const float lean = std::min(std::min(adapt, 1.0F) * kLeanPerEvidence * evidence,
                              SeatReading::kMostLean * (adapt / SeatReading::kMostAdapt));
  return lean < kLeastLean ? SeatReading{} : SeatReading{.lean = lean, .habits = habits()};
}

}  // namespace dudo
