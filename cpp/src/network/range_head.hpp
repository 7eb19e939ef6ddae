#pragma once

#include <span>

#include "network/hand_play.hpp"
#include "network/range_features.hpp"

namespace dudo::network {

/// The counts of a face that a network tells apart. Any higher one plays as the last of them.
inline constexpr int kOwnCounts = 6;

/// Turns the outputs of one position into every hand's scores and values, and their slopes back.
///
/// A choice's score is its odds of being right, plus a term for the hand's count of its face, plus
/// weights on the hand's traits. A trait is a squashed sum of one term for each face's count, and
/// lets a choice depend on the rest of the hand. The critic's value of a raise has the same form.
class RangeHead {
 public:
  static constexpr int kTraits = 4;
  /// A face's outputs are the terms of each slot's score, of each raise's value, and of each trait.
  static constexpr int kTerms = kOwnCounts + kTraits;
  static constexpr int kFirstValue = (kCalzaSlot + 1) * kTerms;
  static constexpr int kFirstTrait = kFirstValue + (kSlots * kTerms);
  static constexpr int kOutputs = 192;
  static_assert(kOutputs >= kFirstTrait + (kTraits * kOwnCounts));

  /// The outputs of the first face, and the distance to the next's.
  struct Outputs {
    const float* first;
    int stride;
  };

  /// Finds the chances of `play`, which has its offer. `odds` must be set.
  void find_play(Outputs outputs, HandPlay& play);
  [[nodiscard]] const float* scores() const { return scores_.data(); }

  /// Then writes a row for each choice: the critic's value of a raise, or the given one of a call.
  void find_values(Outputs outputs, const HandPlay& play, std::span<const ByOwnCount> calls,
                   float* values) const;

  /// Then writes the outputs' slopes, laid out as they are, from a row of slopes for each choice's
  /// score and one for the value of `raise`, unless that is -1.
  void pass_back(Outputs outputs, const HandPlay& play, const float* score_slopes, int raise,
                 const float* value_slopes, float* slopes);

  ChoiceOdds odds{};

 private:
  Floats traits_;
  Floats scores_;
  Floats trait_slopes_;
};

}  // namespace dudo::network
