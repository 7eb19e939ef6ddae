#pragma once

#include <cstdint>
#include <vector>

#include "dudo/game/hands.hpp"
#include "dudo/game/spots.hpp"

namespace dudo {

/// For each tally of `spots` and each hand, how many of its dice count.
inline std::vector<std::vector<std::uint8_t>> counts_by_tally(const Rules& rules,
                                                              const Spots& spots,
                                                              const Hands& hands) {
  std::vector<std::vector<std::uint8_t>> counts;
  const auto add_faces = [&](const Hands& counted) {
    for (int face = 1; face <= rules.faces; ++face) {
      const auto row = counted.counts(face_of(face));
      counts.emplace_back(row.begin(), row.end());
    }
  };
  add_faces(hands);
  if (spots.tallies() > rules.faces) add_faces(Hands(rules.without_wild(), hands.dice()));
  return counts;
}

}  // namespace dudo
