#include "multiway/reshape.hpp"

#include <algorithm>
#include <utility>

#include "multiway/tuning.hpp"

namespace dudo::multiway {
namespace {

class Reshaper {
 public:
  Reshaper(const KernelTables& tables, Reshaping reshaping)
      : tables_(tables), plan_(std::move(reshaping)) {
    std::ranges::sort(plan_.candidates, {}, &Candidate::at);
  }

  /// Children first, since a candidate knows its node by an address that its parent may change.
  void visit(Node& node, const Place& place) {
    const std::size_t first = kept_.size();
    const auto likeliest = std::ranges::max_element(node.children, {}, &Node::mass);
    for (int at = 0; at < std::ssize(node.children); ++at) {
      Node& child = node.children[at];
      if (place.masses[place.mover] == 0) child.mass = 0;  // It is stale.
      const Place next = place.after(tables_, node, at);
      visit(child, next);
      const bool is_young = child.age < kTuning.price.grace_epochs;
      child.age += is_young ? 1 : 0;
      const bool is_needed = !node.may_challenge() && &child == &*likeliest;
      if (is_young || is_needed || !child.children.empty() ||
          use(next, place.mover) >= plan_.least_use) {
        kept_.push_back({child.rung, child.spot});
      }
    }
    const auto candidates = std::ranges::equal_range(plan_.candidates, &node, {}, &Candidate::at);
    if (!candidates.empty() || kept_.size() - first < node.children.size()) {
      for (const Candidate& candidate : candidates) kept_.push_back(candidate.move);
      const auto moves = std::span(kept_).subspan(first);
      std::ranges::stable_sort(moves, {}, &Spots::Move::rung);
      set_moves(tables_, node, place.mover, moves);
    }
    kept_.resize(first);
    if (!node.children.empty()) {
      tables_.kernels.restart(tables_.side(place.mover), node.turn(), plan_.average_scale);
    }
    bytes += (node.children.size() * sizeof(Node)) + (node.rows.size() * sizeof(float)) +
             (node.sums.size() * sizeof(CountTable));
  }

  std::size_t bytes = 0;

 private:
  /// How often a seat's move is made, if any one other seat deviates to get there.
  [[nodiscard]] float use(const Place& place, Seat seat) const {
    float most = 0;
    for (Seat other = 0; other < tables_.round().players(); ++other) {
      if (other != seat) most = std::max(most, place.mass_without(other));
    }
    return most;
  }

  const KernelTables& tables_;
  Reshaping plan_;
  std::vector<Spots::Move> kept_;  // For each node on the path, the moves that stay.
};

}  // namespace

Node initial_tree(const KernelTables& tables) {
  std::vector<Spots::Move> openings = tables.passes();
  openings.push_back(tables.moves(kNoRung, kStart).front());
  Node root;
  set_moves(tables, root, 0, openings);
  for (Node& child : root.children) {
    if (!child.may_challenge())
      set_moves(tables, child, 1, tables.moves(kNoRung, child.spot).first(1));
  }
  return root;
}

void set_moves(const KernelTables& tables, Node& node, Seat mover,
               std::span<const Spots::Move> moves) {
  const std::size_t width = tables.width(mover);
  const std::size_t actions = moves.empty() ? 0 : node.first_move() + moves.size();
  // All is allocated first, so that a lack of memory leaves the tree whole.
  Floats rows(kRowsPerAction * actions * width);
  std::vector<CountTable> sums(actions * tables.tallies());
  std::vector<Node> children(moves.size());

  const kernels::Turn old = node.turn();
  const auto copy_rows = [&](std::size_t from, std::size_t to) {
    std::copy_n(old.regrets + (from * width), width, &rows[to * width]);
    std::copy_n(old.averages + (from * width), width, &rows[(actions + to) * width]);
  };
  if (node.may_challenge() && !node.children.empty() && !moves.empty()) copy_rows(0, 0);
  for (std::size_t at = 0; at < moves.size(); ++at) {
    const auto known = std::ranges::find(node.children, moves[at].to, &Node::spot);
    if (known == node.children.end()) {
      children[at].rung = moves[at].rung;
      children[at].spot = moves[at].to;
    } else {
      copy_rows(node.first_move() + (known - node.children.begin()), node.first_move() + at);
      children[at] = std::move(*known);
    }
  }
  node.rows = std::move(rows);
  node.sums = std::move(sums);
  node.children = std::move(children);
  if (!moves.empty()) tables.kernels.restart(tables.side(mover), node.turn(), 1);
}

double reshape(const KernelTables& tables, Node& root, Reshaping reshaping) {
  Reshaper reshaper(tables, std::move(reshaping));
  reshaper.visit(root, Place::start(tables));
  return static_cast<double>(reshaper.bytes);
}

}  // namespace dudo::multiway
