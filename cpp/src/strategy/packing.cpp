#include "dudo/strategy/packing.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "dudo/support/error.hpp"

namespace dudo {
namespace {

using Numbers = std::vector<std::uint32_t>;

constexpr int kWholeDouble = 64;

std::uint32_t low_bits(std::uint32_t value, int bits) {
  return value & static_cast<std::uint32_t>((std::uint64_t{1} << bits) - 1);
}

Numbers counts(const Numbers& offsets) {
  Numbers result(offsets.size() - 1);
  std::transform(offsets.begin() + 1, offsets.end(), offsets.begin(), result.begin(), std::minus());
  return result;
}

Numbers offsets(const Numbers& counts, std::uint32_t first) {
  Numbers result(counts.size() + 1, first);
  std::inclusive_scan(counts.begin(), counts.end(), result.begin() + 1, std::plus(), first);
  return result;
}

std::pair<int, Numbers> packed_probabilities(const std::vector<double>& probabilities) {
  Numbers numbers;
  for (const int bits : {16, 24}) {
    const double units = std::ldexp(1, bits);
    const auto fits = [&](double p) {
      return p > 0 && p <= 1 && p * units == std::floor(p * units);
    };
    if (!std::ranges::all_of(probabilities, fits)) continue;
    for (const double p : probabilities) {
      numbers.push_back(low_bits(static_cast<std::uint32_t>(p * units), bits));
    }
    return {bits, std::move(numbers)};
  }
  for (const double p : probabilities) {
    const auto whole = std::bit_cast<std::uint64_t>(p);
    numbers.push_back(static_cast<std::uint32_t>(whole));
    numbers.push_back(static_cast<std::uint32_t>(whole >> 32));
  }
  return {kWholeDouble, std::move(numbers)};
}

std::vector<double> unpacked_probabilities(int bits, const Numbers& numbers) {
  std::vector<double> probabilities(bits == kWholeDouble ? numbers.size() / 2 : numbers.size());
  if (bits == kWholeDouble) {
    for (std::size_t at = 0; at < probabilities.size(); ++at) {
      const std::uint64_t whole = (std::uint64_t{numbers[(2 * at) + 1]} << 32) | numbers[2 * at];
      probabilities[at] = std::bit_cast<double>(whole);
    }
    return probabilities;
  }
  const double unit = std::ldexp(1, -bits);
  // A sum, as a branch on certainty could not be predicted.
  std::ranges::transform(numbers, probabilities.begin(), [unit](std::uint32_t units) {
    return (units * unit) + static_cast<int>(units == 0);
  });
  return probabilities;
}

}  // namespace

PackedTree pack(const Tree& tree) {
  PackedTree packed;
  packed.floor = tree.floor;
  packed.uniform = tree.off_tree == OffTree::kUniform;
  packed.rung = tree.rung;
  packed.children = counts(tree.first_child);
  packed.entries = counts(tree.first_entry);
  const std::uint32_t highest = tree.hand.empty() ? 0 : std::ranges::max(tree.hand);
  while (low_bits(highest, packed.hand_bits) != highest) packed.hand_bits *= 2;
  for (std::uint32_t last = 0; const std::uint32_t hand : tree.hand) {
    packed.hand_step.push_back(low_bits(hand - std::exchange(last, hand), packed.hand_bits));
  }
  std::tie(packed.probability_bits, packed.probability) = packed_probabilities(tree.probability);
  return packed;
}

Tree unpack(PackedTree packed) {
  if (packed.hand_bits < 1 || packed.hand_bits > 32 || packed.probability_bits < 1 ||
      packed.probability_bits > kWholeDouble) {
    throw InputError("not a valid strategy: its numbers are of an unknown width");
  }
  Tree tree;
  tree.floor = packed.floor;
  tree.off_tree = packed.uniform ? OffTree::kUniform : OffTree::kChallenge;
  tree.rung = std::move(packed.rung);
  tree.first_child = offsets(packed.children, 1);
  tree.first_entry = offsets(packed.entries, 0);
  tree.hand = std::move(packed.hand_step);
  for (std::uint32_t last = 0; std::uint32_t& hand : tree.hand) {
    last = hand = low_bits(last + hand, packed.hand_bits);
  }
  tree.probability = unpacked_probabilities(packed.probability_bits, packed.probability);
  return tree;
}

}  // namespace dudo
