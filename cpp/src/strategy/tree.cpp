#include "dudo/strategy/tree.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "dudo/support/error.hpp"
#include "strategy/validation.hpp"

namespace dudo {
namespace {

[[noreturn]] void refuse_tree(const char* fault) {
  throw InputError(std::string("not a valid strategy: ") + fault);
}

inline void require(bool holds, const char* fault) {
  if (!holds) refuse_tree(fault);
}

void validate_layout(const Tree& tree) {
  const std::size_t nodes = tree.size();
  require(nodes >= 1 && tree.rung[0] == kNoRung, "the tree has no root");
  require(tree.first_child.size() == nodes + 1 && tree.first_entry.size() == nodes + 1 &&
              tree.hand.size() == tree.probability.size(),
          "the lengths of its arrays disagree");
  require(std::ranges::is_sorted(tree.first_child) && tree.first_child.front() == 1 &&
              tree.first_child.back() == nodes,
          "first_child must rise from 1 to the number of nodes");
  require(std::ranges::is_sorted(tree.first_entry) && tree.first_entry[1] == 0 &&
              tree.first_entry.back() == tree.hand.size(),
          "first_entry must rise from 0 to the number of entries, with none at the root");
  for (NodeId node = 0; node < nodes; ++node) {
    require(tree.first_child[node] > node, "a node comes before its parent");
  }
}

/// Checks the moves from `node`, and appends the spots that they lead to.
void validate_moves(const Tree& tree, const Spots& spots, NodeId node, std::vector<Spot>& spot_of) {
  const bool floored = !tree.may_challenge(node) && tree.floor > 0;
  int last = floored ? tree.floor - 1 : tree.rung[node];
  for (const NodeId child : tree.children(node)) {
    if (child < spot_of.size()) continue;  // A pass.
    const Rung rung = tree.rung[child];
    require(rung > last && rung < spots.calza_rung() + (floored ? 0 : 1),
            "its claims do not rise along the ladder");
    spot_of.push_back(spots.after(spot_of[node], rung));
    require(spot_of.back() != kNoSpot, node == 0 ? "it has an opening that the rules forbid"
                                                 : "it has a move that the rules forbid");
    last = rung;
  }
}

/// Each node's hands must rise, so a hand may fail to rise only at the start of a node. Counting
/// both needs no loop for each node, whose end the processor could not predict.
void validate_hands(const Tree& tree, std::uint32_t hands) {
  const auto falls_at = [&](std::size_t entry) { return tree.hand[entry] <= tree.hand[entry - 1]; };
  std::size_t falls = 0;
  for (std::size_t entry = 1; entry < tree.hand.size(); ++entry) falls += falls_at(entry) ? 1 : 0;
  for (NodeId node = 0; node < tree.size(); ++node) {
    const std::uint32_t first = tree.first_entry[node];
    if (first > 0 && !tree.entries(node).empty()) falls -= falls_at(first) ? 1 : 0;
  }
  require(falls == 0 && std::ranges::all_of(tree.hand, [&](auto hand) { return hand < hands; }),
          "a claim's hands are out of order or out of range");
}

/// `totals` is all zeros before and after.
void validate_mixes(const Tree& tree, NodeId node, std::vector<double>& totals) {
  const auto entries = std::views::iota(tree.first_entry[tree.first_child[node]],
                                        tree.first_entry[tree.first_child[node + 1]]);
  for (const auto entry : entries) {
    require(tree.probability[entry] >= 0, "a probability is negative or not a number");
    double& total = totals[tree.hand[entry]];
    total += tree.probability[entry];
    require(total <= 1 + kNegligible, "a hand's probabilities add up to more than 1");
  }
  if (!tree.may_challenge(node)) {
    require(std::ranges::min(totals) >= 1 - kNegligible,
            "a hand's claims add up to less than 1 where it cannot challenge");
  }
  for (const auto entry : entries) totals[tree.hand[entry]] = 0;
}

}  // namespace

NodeId Tree::child(NodeId node, Rung claim) const {
  if (node == kNoNode) return kNoNode;
  if (node == 0 && claim < floor) return pass_of.empty() ? 1 : 1 + pass_of[claim];
  for (const NodeId next : children(node)) {
    if (rung[next] == claim) return next;
  }
  return kNoNode;
}

NodeId Tree::find(std::span<const Rung> history) const {
  NodeId node = 0;
  for (const Rung claim : history) node = child(node, claim);
  return node;
}

double Tree::probability_of(NodeId node, std::uint32_t hand_index) const {
  if (node == kNoNode) return 0;
  // A binary search without branches, which would go either way by chance.
  std::uint32_t entry = first_entry[node];
  std::uint32_t left = first_entry[node + 1] - entry;
  for (; left > 1; left -= left / 2) entry += hand[entry + (left / 2)] <= hand_index ? left / 2 : 0;
  return left == 1 && hand[entry] == hand_index ? probability[entry] : 0;
}

void Tree::find_passes(const Round& round) { pass_of = passes_under(round.spots(), floor); }

void Tree::validate(const Round& round, Player owner) const {
  validate_tree(*this, round.spots(), round.hands(owner), seat(owner), 2);
}

std::vector<std::uint8_t> passes_under(const Spots& spots, int floor) {
  require(floor >= 0 && floor < spots.calza_rung(), "its floor is not on the ladder");
  std::vector<std::uint8_t> passes = spots.passes(floor);
  if (std::ranges::count(passes, 0) == floor) passes.clear();
  return passes;
}

void validate_tree(const Tree& tree, const Spots& spots, const Hands& hands, Seat owner,
                   int players) {
  validate_layout(tree);
  require(tree.pass_of == passes_under(spots, tree.floor), "its passes are not those of its floor");
  std::vector<Spot> spot_of{kStart};
  for (const Spot pass : pass_spots(spots, tree.floor)) {
    require(
        owner != 0 && spot_of.size() < tree.first_child[1] && tree.rung[spot_of.size()] == kNoRung,
        "a floor needs a responder's tree with a pass");
    spot_of.push_back(pass);
  }
  if (tree.off_tree == OffTree::kUniform) {
    require(tree.size() == 1, "a uniform strategy has no tree");
    return;
  }
  validate_hands(tree, hands.size());
  spot_of.reserve(tree.size());
  std::vector<double> totals(hands.size());
  int depth = 0;
  NodeId level_end = 1;
  for (NodeId node = 0; node < tree.size(); ++node) {
    if (node == level_end) {
      ++depth;
      level_end = tree.first_child[node];
    }
    validate_moves(tree, spots, node, spot_of);
    require((depth + players - 1) % players == owner || tree.entries(node).empty(),
            "it has entries on the other player's claim");
    if (depth % players == owner) validate_mixes(tree, node, totals);
  }
}

std::vector<Spot> pass_spots(const Spots& spots, int floor) {
  const std::vector<std::uint8_t> pass_of = spots.passes(floor);
  std::vector<Spot> found;
  for (const auto [rung, to] : spots.moves(kStart)) {
    if (rung < floor && pass_of[rung] == found.size()) found.push_back(to);
  }
  // A floor has its pass even if no opening leads there.
  if (found.empty() && floor > 0) found.push_back(Spots::plain(floor - 1));
  return found;
}

void TreeBuilder::enter(Rung claim) {
  ++levels_[depth_].children.back();
  if (++depth_ == levels_.size()) levels_.emplace_back();
  Level& level = levels_[depth_];
  level.rung.push_back(claim);
  level.children.push_back(0);
  level.entries.push_back(0);
}

void TreeBuilder::add(std::uint32_t hand, double probability) {
  Level& level = levels_[depth_];
  ++level.entries.back();
  level.hand.push_back(hand);
  level.probability.push_back(probability);
}

void TreeBuilder::leave() {
  Level& level = levels_[depth_--];
  const bool is_pass = level.rung.back() == kNoRung;
  if (is_pass || level.children.back() > 0 || level.entries.back() > 0) return;
  level.rung.pop_back();
  level.children.pop_back();
  level.entries.pop_back();
  --levels_[depth_].children.back();
}

Tree TreeBuilder::finish(Rung floor) const {
  Tree tree{.rung = {}, .first_child = {1}, .first_entry = {0}, .hand = {}, .probability = {}};
  tree.floor = floor;
  for (const Level& level : levels_) {
    tree.rung.insert(tree.rung.end(), level.rung.begin(), level.rung.end());
    tree.hand.insert(tree.hand.end(), level.hand.begin(), level.hand.end());
    tree.probability.insert(tree.probability.end(), level.probability.begin(),
                            level.probability.end());
    for (std::size_t node = 0; node < level.rung.size(); ++node) {
      tree.first_child.push_back(tree.first_child.back() + level.children[node]);
      tree.first_entry.push_back(tree.first_entry.back() + level.entries[node]);
    }
  }
  return tree;
}

}  // namespace dudo
