#pragma once

#include <cstdint>
#include <vector>

#include "dudo/strategy/tree.hpp"

namespace dudo {

/// A tree as lists of small numbers, for files. Nothing is lost.
struct PackedTree {
  Rung floor = 0;
  bool uniform = false;
  /// For each node: its last claim, and how many children and entries it has.
  std::vector<Rung> rung;
  std::vector<std::uint32_t> children;
  std::vector<std::uint32_t> entries;
  /// For each entry, its hand less the previous entry's, modulo 2^`hand_bits` (8, 16 or 32).
  int hand_bits = 8;
  std::vector<std::uint32_t> hand_step;
  /// With 16 or 24 bits, each probability in units of 2^-bits, and 0 for certainty.
  /// With 64, the low and the high half of each `double`.
  int probability_bits = 16;
  std::vector<std::uint32_t> probability;
};

PackedTree pack(const Tree& tree);

/// The tree is checked when it becomes part of a `Strategy`.
Tree unpack(PackedTree packed);

}  // namespace dudo
