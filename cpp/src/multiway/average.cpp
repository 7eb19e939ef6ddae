#include "multiway/average.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

#include "multiway/floor.hpp"
#include "multiway/walk.hpp"

namespace dudo::multiway {
namespace {

/// Writes out one seat's average, depth first.
class Averager {
 public:
  Averager(const KernelTables& tables, Seat seat, Rounding rounding)
      : tables_(tables),
        seat_(seat),
        width_(tables.width(seat)),
        steps_(std::ldexp(1, rounding.bits)),
        least_reach_(rounding.least_reach) {}

  Tree write(Node& root) {
    std::vector<Present> everyone;
    everyone.reserve(width_);
    for (int hand = 0; hand < tables_.side(seat_).hands; ++hand) everyone.push_back({hand, 1});
    visit(root, 0, everyone);
    return builder_.finish(static_cast<Rung>(seat_ == 0 ? 0 : tables_.floor()));
  }

 private:
  struct Present {
    int hand;
    double reach;
  };

  void visit(Node& node, int depth, std::span<const Present> hands) {
    if (node.children.empty() || hands.empty()) return;
    if (tables_.round().seat_after(depth) == seat_) {
      own_turn(node, depth, hands);
      return;
    }
    for (Node& child : node.children) {
      builder_.enter(child.rung);
      visit(child, depth + 1, hands);
      builder_.leave();
    }
  }

  void own_turn(Node& node, int depth, std::span<const Present> hands) {
    float* chances = scratch_.at(depth, node.actions() * width_);
    tables_.kernels.average_mix(tables_.side(seat_), node.turn(), chances);
    for (const auto [hand, reach] : hands) round_mix(chances + hand, node.actions(), reach);

    std::vector<Present> going;
    for (const auto& [rung, child] : real_moves(node)) {
      const float* row = chances + ((node.first_move() + child) * width_);
      builder_.enter(rung);
      going.clear();
      for (const auto [hand, reach] : hands) {
        if (row[hand] == 0) continue;
        builder_.add(hand, row[hand]);
        going.push_back({hand, reach * row[hand]});
      }
      visit(node.children[child], depth + 1, going);
      builder_.leave();
    }
  }

  /// Drops one hand's rare actions, and rounds the rest so that they add up to exactly one.
  void round_mix(float* chances, int actions, double reach) const {
    const std::size_t end = actions * width_;
    double likeliest = 0;
    for (std::size_t at = 0; at < end; at += width_)
      likeliest = std::max<double>(likeliest, chances[at]);
    const double least = std::min(least_reach_ / reach, likeliest);
    double total = 0;
    for (std::size_t at = 0; at < end; at += width_) {
      chances[at] = chances[at] >= least ? chances[at] : 0;
      total += chances[at];
    }
    double so_far = 0;
    double given = 0;
    for (std::size_t at = 0; at < end; at += width_) {
      if (chances[at] == 0) continue;
      so_far += chances[at];
      const double before = std::exchange(given, std::round(so_far / total * steps_));
      chances[at] = static_cast<float>((given - before) / steps_);
    }
  }

  /// Each child's claim and number, by rising claim. The opener makes a pass by a real opening.
  [[nodiscard]] std::vector<std::pair<Rung, int>> real_moves(const Node& node) const {
    std::vector<std::pair<Rung, int>> moves;
    for (int at = 0; at < std::ssize(node.children); ++at) {
      const Rung rung = node.children[at].rung;
      moves.emplace_back(rung == kNoRung ? pass_openings_[at] : rung, at);
    }
    std::ranges::sort(moves);
    return moves;
  }

  const KernelTables& tables_;
  Seat seat_;
  std::size_t width_;
  double steps_;
  double least_reach_;
  std::vector<Rung> pass_openings_ = pass_openings(tables_.round().spots(), tables_.floor());
  Scratch scratch_;
  TreeBuilder builder_;
};

}  // namespace

MultiwayStrategy average_strategy(const KernelTables& tables, Node& root, Rounding rounding,
                                  int threads, const Poll& poll) {
  std::vector<Tree> trees(tables.round().players());
  const auto write = [&](std::uint64_t seat, int /*thread*/) {
    trees[seat] = Averager(tables, static_cast<Seat>(seat), rounding).write(root);
  };
  run_parallel(trees.size(), threads, write, poll);
  return {tables.round(), std::move(trees)};
}

}  // namespace dudo::multiway
