#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <initializer_list>
#include <string>
#include <vector>

#include "dudo/game/match.hpp"
#include "dudo/support/error.hpp"
#include "dudo/support/simd.hpp"

namespace dudo {

inline Claim claim(int quantity, int face) { return {.quantity = quantity, .face = face_of(face)}; }

inline std::vector<Face> roll(std::initializer_list<int> numbers) {
  std::vector<Face> faces;
  for (const int shown : numbers) faces.push_back(face_of(shown));
  return faces;
}

/// Each preset, the smallest match, and the largest with every option that can lengthen it.
inline std::vector<Match> varied_matches() {
  std::vector<Match> matches;
  for (const std::string& name : Rules::preset_names()) {
    matches.emplace_back(Rules::preset(name), std::vector{3, 2, 4});
  }
  matches.emplace_back(Rules{.faces = 2, .wild_claims = WildClaims::kNever}, std::vector{1, 1});
  matches.emplace_back(Rules{.wild = std::nullopt, .order = Order::kFace}, std::vector{5, 5});
  matches.emplace_back(Rules::preset("perudo-boxed", kMaxFaces),
                       std::vector(kMaxPlayers, kMaxDice));
  return matches;
}

/// Those, and tables with the options that no preset has.
inline std::vector<Match> matches_with_house_rules() {
  std::vector<Match> matches = varied_matches();
  for (const Rules& rules :
       {Rules{.wild = Face{3}, .order = Order::kStrict, .penalty = Penalty::kShed},
        Rules{.wild_claims = WildClaims::kCancel,
              .next_opener = NextOpener::kAfterLoser,
              .palifico = true,
              .min_opening = 4},
        Rules{.order = Order::kWildHigh,
              .penalty = Penalty::kOne,
              .next_opener = NextOpener::kRotate,
              .palifico = true,
              .palifico_change = PalificoChange::kVeterans},
        Rules{.calza = true, .calza_players = 2, .calza_prize = CalzaPrize::kOthers}}) {
    matches.emplace_back(rules, std::vector{3, 2, 4});
  }
  return matches;
}

/// Equal to `value`, give or take `margin`.
struct Near {
  double value;
  double margin = 1e-12;

  friend bool operator==(double found, Near near) {
    return std::abs(found - near.value) <= near.margin;
  }
  friend doctest::String toString(Near near) {  // NOLINT(readability-identifier-naming)
    return doctest::toString(near.value);
  }
};

/// Calls `test` with each instruction set that the machine runs, ending on the widest.
template <class Test>
void for_each_instruction_set(const Test& test) {
  for (const std::string& name : supported_instruction_sets()) {
    CAPTURE(name);
    use_instruction_set(name);
    test();
  }
}

}  // namespace dudo
