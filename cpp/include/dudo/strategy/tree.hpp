#pragma once

#include <cstdint>
#include <ranges>
#include <span>
#include <vector>

#include "dudo/game/round.hpp"

namespace dudo {

using NodeId = std::uint32_t;
inline constexpr NodeId kNoNode = UINT32_MAX;

/// Probability left over at a node is rounding, not a challenge, up to this much.
inline constexpr double kNegligible = 1e-12;

/// What a hand does with the probability that the tree gives to no claim, on the tree or off it.
enum class OffTree : std::uint8_t {
  kChallenge,
  kUniform,  ///< Only for a bare root: every legal action is equally likely, everywhere.
};

/// One player's strategy: a sparse tree of claim histories, stored level by level.
///
/// Node 0 is the empty history, and a node's children are consecutive and rise by rung. A node
/// that ends in its owner's claim has entries: the hands that may make this claim there, in rising
/// order, and the probability that each does. What is left of a hand's probability challenges.
///
/// Calza is stored as a claim on `Spots::calza_rung()`, with nothing below it.
///
/// A responder's tree may have a floor. Every opening below it then leads to one node, the pass:
/// the root's first child, whose rung is `kNoRung`. At the pass and at the opener's root there is
/// nothing to challenge, so each hand's claims there add up to one. Where those openings differ in
/// what may follow, the root's first few children are passes, one for each of `Spots::passes`.
struct Tree {
  std::vector<Rung> rung{kNoRung};
  std::vector<NodeId> first_child{1, 1};         ///< One more than there are nodes.
  std::vector<std::uint32_t> first_entry{0, 0};  ///< One more than there are nodes.
  std::vector<std::uint32_t> hand;
  std::vector<double> probability;
  Rung floor = 0;
  OffTree off_tree = OffTree::kChallenge;
  /// By rung below the floor: which pass it leads to. It is empty if there is at most one.
  std::vector<std::uint8_t> pass_of = {};

  [[nodiscard]] std::size_t size() const { return rung.size(); }
  [[nodiscard]] auto children(NodeId node) const {
    return std::views::iota(first_child[node], first_child[node + 1]);
  }
  [[nodiscard]] auto entries(NodeId node) const {
    return std::views::iota(first_entry[node], first_entry[node + 1]);
  }
  [[nodiscard]] std::span<const std::uint32_t> hands_at(NodeId node) const {
    return {hand.data() + first_entry[node], hand.data() + first_entry[node + 1]};
  }
  [[nodiscard]] std::span<const double> probabilities_at(NodeId node) const {
    return {probability.data() + first_entry[node], probability.data() + first_entry[node + 1]};
  }
  /// False at the root and at a pass.
  [[nodiscard]] bool may_challenge(NodeId node) const { return rung[node] != kNoRung; }

  /// The node after one more claim, or `kNoNode` off the tree. `node` may be `kNoNode`.
  [[nodiscard]] NodeId child(NodeId node, Rung claim) const;
  [[nodiscard]] NodeId find(std::span<const Rung> history) const;

  /// The probability that a hand makes the claim that leads to `node`.
  [[nodiscard]] double probability_of(NodeId node, std::uint32_t hand_index) const;

  /// Fills in `pass_of`, which follows from the floor. A `Strategy` does so for its trees.
  void find_passes(const Round& round);

  /// Throws InputError unless this is a whole strategy for `owner` in `round`.
  void validate(const Round& round, Player owner) const;
};

/// For each pass under a floor, a spot that stands for it: that of its lowest opening.
std::vector<Spot> pass_spots(const Spots& spots, int floor);

/// Builds a tree from a depth-first walk that meets each node's claims in rising order.
class TreeBuilder {
 public:
  /// Steps down to a new child of the current node, which is at first the root.
  void enter(Rung claim);
  /// Adds an entry to the current node. Hands come in rising order, before any child is entered.
  void add(std::uint32_t hand, double probability);
  /// Steps back up. A node with no entries and no children is dropped, as it says nothing.
  void leave();
  [[nodiscard]] Tree finish(Rung floor = 0) const;

 private:
  struct Level {
    std::vector<Rung> rung;
    std::vector<std::uint32_t> children;
    std::vector<std::uint32_t> entries;
    std::vector<std::uint32_t> hand;
    std::vector<double> probability;
  };
  std::vector<Level> levels_{
      Level{.rung = {kNoRung}, .children = {0}, .entries = {0}, .hand = {}, .probability = {}}};
  std::size_t depth_ = 0;
};

}  // namespace dudo
