#pragma once

// How a person plays, learned from the matches that they have played.

#include <span>
#include <vector>

#include "dudo/game/past.hpp"
#include "dudo/support/parallel.hpp"

namespace dudo {

struct Habits;

/// A player who is fitted to one person. It makes a share of its moves as the expert, and the rest
/// as a naive player, who starts from the kinds that `master` would read them as.
class Profile {
 public:
  /// The inverse of `numbers()`. Throws InputError unless they are a profile's.
  explicit Profile(std::vector<float> numbers);
  [[nodiscard]] const std::vector<float>& numbers() const { return numbers_; }

  [[nodiscard]] float expert_moves() const { return numbers_[0]; }
  [[nodiscard]] Habits habits() const;

 private:
  std::vector<float> numbers_;
};

struct PlayedMatch {
  Match match;
  Past past;
  std::vector<int> people;  ///< The number of the person in each seat, from 0.
};

/// A profile for each of `people`, by number. Dice that are not known are summed out. A round whose
/// hands are too many to list tells nothing. Throws InputError unless each seat has a person.
std::vector<Profile> learn_profiles(std::span<const PlayedMatch> matches, int people,
                                    const Poll& poll = {});

}  // namespace dudo
