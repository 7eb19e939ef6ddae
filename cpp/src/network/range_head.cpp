#include "network/range_head.hpp"

#include <algorithm>

namespace dudo::network {
namespace {

using kernels::Terms;
using ChoiceTerms = std::array<Terms, kMaxChoices>;

// What outputs are multiplied by, so that one length of step suits them all.
constexpr float kScoreGain = 2;
constexpr float kValueGain = 0.25F;
constexpr float kTraitGain = 3;
constexpr float kTraitWeightGain = 2;

/// A new network plays by the odds. A call settles the round, so its odds count double.
float first_score(int slot, float odds) { return (slot < kSlots ? 6 : 12) * (odds - 0.5F); }
float first_value(float odds) { return 0.15F - (0.8F * (1 - odds) * (1 - odds)); }

int terms_at(Menu::Choice choice, int stride) {
  return (choice.row * stride) + (choice.slot * RangeHead::kTerms);
}

Terms read_counts(const float* outputs, float gain) {
  Terms terms{};
  for (int held = 0; held < kernels::kCountTerms; ++held) {
    terms.by_count[held] = gain * outputs[std::min(held, kOwnCounts - 1)];
  }
  return terms;
}

Terms read_terms(const float* outputs, float gain) {
  Terms terms = read_counts(outputs, gain);
  for (int trait = 0; trait < RangeHead::kTraits; ++trait) {
    terms.by_trait[trait] = gain * kTraitWeightGain * outputs[kOwnCounts + trait];
  }
  return terms;
}

/// The transpose of `read_counts`.
void add_count_slopes(const ByOwnCount& sums, int dice, float gain, float* slopes) {
  for (int held = 0; held <= dice; ++held)
    slopes[std::min(held, kOwnCounts - 1)] += gain * sums[held];
}

}  // namespace

void RangeHead::find_play(Outputs outputs, HandPlay& play) {
  const HandTable& hands = *play.hands;
  ChoiceTerms terms;  // NOLINT(*-member-init): only those that are written are read.
  traits_.resize(play.start_of(kTraits));
  for (int trait = 0; trait < kTraits; ++trait) {
    const float* first = outputs.first + kFirstTrait + (trait * kOwnCounts);
    for (int row = 0; row < hands.faces(); ++row) {
      terms[row] = read_counts(&first[row * outputs.stride], kTraitGain);
    }
    hands.add_lookups(std::span(terms).first(hands.faces()), 0, 0, &traits_[play.start_of(trait)]);
  }
  DUDO_KERNELS(hand_play).squash(traits_.data(), static_cast<int>(traits_.size()));

  for (int choice = 0; choice < play.menu.size(); ++choice) {
    const Menu::Choice made = play.menu.choice(choice);
    terms[choice] = read_terms(&outputs.first[terms_at(made, outputs.stride)], kScoreGain);
    for (int held = 0; held < kernels::kCountTerms; ++held) {
      terms[choice].by_count[held] += first_score(made.slot, odds[choice][held]);
    }
  }
  if (scores_.size() < play.cells()) scores_.resize(play.cells());
  hands.expand(std::span(terms).first(play.menu.size()), play.menu.rows(), scores_.data(), traits_);
  DUDO_KERNELS(hand_play).softmax(play.chances.data(), scores_.data(), play.menu.size(),
                                  hands.width());
}

void RangeHead::find_values(Outputs outputs, const HandPlay& play,
                            std::span<const ByOwnCount> calls, float* values) const {
  const Menu& menu = play.menu;
  ChoiceTerms terms;  // NOLINT(*-member-init): only those that are written are read.
  for (int raise = 0; raise < menu.raises(); ++raise) {
    const int first = kFirstValue + terms_at(menu.choice(raise), outputs.stride);
    terms[raise] = read_terms(&outputs.first[first], kValueGain);
    for (int held = 0; held < kernels::kCountTerms; ++held) {
      terms[raise].by_count[held] += first_value(odds[raise][held]);
    }
  }
  for (int call = menu.raises(); call < menu.size(); ++call) {
    terms[call] = {};
    std::ranges::copy(calls[call - menu.raises()], std::begin(terms[call].by_count));
  }
  play.hands->expand(std::span(terms).first(menu.size()), menu.rows(), values, traits_);
}

void RangeHead::pass_back(Outputs outputs, const HandPlay& play, const float* score_slopes,
                          int raise, const float* value_slopes, float* slopes) {
  const HandTable& hands = *play.hands;
  const int width = hands.width();
  for (int row = 0; row < hands.faces(); ++row) {
    std::fill_n(&slopes[row * outputs.stride], kOutputs, 0.0F);
  }
  trait_slopes_.assign(traits_.size(), 0);

  // Some rows of slopes, whose terms follow each other from the output `first` on.
  const auto through_terms = [&](const float* rows, int count, int face_row, int first,
                                 float gain) {
    std::array<ByOwnCount, kSlots> by_count{};
    std::array<std::array<float, kTraits>, kSlots> by_trait{};
    std::array<std::array<float, kTraits>, kSlots> weights{};
    hands.sum_by_count(rows, count, face_row, by_count[0].data(), kernels::kCountTerms);
    for (int row = 0; row < count; ++row, first += kTerms) {
      add_count_slopes(by_count[row], hands.dice(), gain, &slopes[first]);
      hands.products(&rows[row * width], traits_.data(), kTraits, by_trait[row].data());
      for (int trait = 0; trait < kTraits; ++trait) {
        slopes[first + kOwnCounts + trait] = gain * kTraitWeightGain * by_trait[row][trait];
        weights[row][trait] = gain * kTraitWeightGain * outputs.first[first + kOwnCounts + trait];
      }
    }
    DUDO_KERNELS(network).multiply({.out = trait_slopes_.data(),
                                    .out_stride = width,
                                    .start = {trait_slopes_.data(), width},
                                    .left = {weights[0].data(), 1},
                                    .left_step = kTraits,
                                    .right = {rows, width},
                                    .rows = kTraits,
                                    .depth = count,
                                    .columns = width});
  };
  const Menu& menu = play.menu;
  for (int choice = 0; choice < menu.size();) {
    const Menu::Choice first = menu.choice(choice);
    const int count =
        choice < menu.raises() ? menu.offer(face_of(first.row + 1)).slots : menu.size() - choice;
    through_terms(&score_slopes[play.start_of(choice)], count, first.row,
                  terms_at(first, outputs.stride), kScoreGain);
    choice += count;
  }
  if (raise >= 0) {
    through_terms(value_slopes, 1, menu.choice(raise).row,
                  kFirstValue + terms_at(menu.choice(raise), outputs.stride), kValueGain);
  }

  DUDO_KERNELS(hand_play).unsquash(trait_slopes_.data(), traits_.data(),
                                   static_cast<int>(traits_.size()));
  for (int row = 0; row < hands.faces(); ++row) {
    std::array<ByOwnCount, kTraits> by_count{};
    hands.sum_by_count(trait_slopes_.data(), kTraits, row, by_count[0].data(),
                       kernels::kCountTerms);
    for (int trait = 0; trait < kTraits; ++trait) {
      add_count_slopes(by_count[trait], hands.dice(), kTraitGain,
                       &slopes[(row * outputs.stride) + kFirstTrait + (trait * kOwnCounts)]);
    }
  }
}

}  // namespace dudo::network
