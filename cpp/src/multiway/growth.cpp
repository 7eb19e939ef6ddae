#include "multiway/growth.hpp"

#include <numeric>
#include <utility>

#include "multiway/walk.hpp"

namespace dudo::multiway {
namespace {

/// A best response. A new move's gain counts for the hands that get to it, whether by the seat's
/// average or by their best play: a deviation may take several new steps to pay.
class Search : Walk<Search> {
 public:
  Search(const KernelTables& tables, Seat seat, float price)
      : Walk(tables, seat), price_(price), ended_(width_), gains_(width_) {}

  Candidates run(Node& root) {
    Floats values(width_);
    HandValues hand_values(tables_, seat_, values.data());
    visit(root, Place::start(tables_), hand_values);
    hand_values.finish();
    Candidates found{
        .best_value = std::inner_product(values.begin(), values.end(), tables_.odds(seat_), 0.0),
        .value_of_passes = value_of_passes_,
        .moves = {}};
    for (const ScoredCandidate& each : scored_) found.moves.push_back(each.candidate);
    return found;
  }

 private:
  friend Walk;

  struct ScoredCandidate {
    Candidate candidate;
    int action;    // At the turn that is being decided, the one that leads here.
    Floats gains;  // By hand.
  };

  void own_turn(Node& node, const Place& place, HandValues& hand_values) {
    const int actions = node.actions();
    float* best = scratch_.at(place.depth, ((2 * actions) + 2) * width_);
    float* best_of_all = best + width_;
    float* values = best_of_all + width_;
    const std::size_t first = scored_.size();
    std::fill_n(best, width_, kernels::kImpossible);
    for (int action = 0; action < actions; ++action) {
      const std::size_t before = scored_.size();
      value_action(node, place, action, values + (action * width_));
      raise(best, values + (action * width_));
      for (std::size_t at = before; at < scored_.size(); ++at) scored_[at].action = action;
    }
    if (node.spot == kStart) value_of_passes_ = value_of_passes(node, values);
    if (first < scored_.size()) discount(node, first, best, values);
    std::copy_n(best, width_, best_of_all);
    try_new_moves(node, place, best, best_of_all);
    std::transform(best_of_all, best_of_all + width_, hand_values.row(), hand_values.row(),
                   std::plus());
  }

  /// What the opener earns by the passes that its average makes, given the openings' `values`.
  double value_of_passes(Node& root, float* values) const {
    float* mix = values + (root.actions() * width_);
    tables_.kernels.average_mix(side_, root.turn(), mix);
    const std::size_t end = tables_.passes().size() * width_;
    double sum = 0;
    for (std::size_t at = 0; at < end; ++at) {
      sum += tables_.odds(seat_)[at % width_] * mix[at] * values[at];
    }
    return sum;
  }

  /// Weighs the candidates from `first` on by how far each hand takes the action toward them.
  void discount(Node& node, std::size_t first, const float* best, float* values) {
    const std::size_t size = node.actions() * width_;
    float* shares = values + size;
    tables_.kernels.average_mix(side_, node.turn(), shares);
    for (std::size_t row = 0; row < size; row += width_) {
      for (std::size_t hand = 0; hand < width_; ++hand) {
        shares[row + hand] = values[row + hand] >= best[hand] ? 1 : shares[row + hand];
      }
    }
    std::size_t kept = first;
    for (std::size_t at = first; at < scored_.size(); ++at) {
      ScoredCandidate& each = scored_[at];
      const float* share = shares + (each.action * width_);
      if (tables_.kernels.share(side_, share, each.gains.data()) <= price_) continue;
      std::swap(scored_[kept++], each);
    }
    scored_.resize(kept);
  }

  /// A move with no node is challenged, so the lowest under each tally is the best of them.
  void try_new_moves(const Node& node, const Place& place, const float* best, float* best_of_all) {
    unsigned tried = 0;
    auto child = node.children.begin();
    for (const Spots::Move move : tables_.moves(node.rung, node.spot)) {
      while (child != node.children.end() && child->rung < move.rung) ++child;
      if (child != node.children.end() && child->rung == move.rung) continue;
      const unsigned tally = tables_.tally_bit(move.to);
      const bool is_calza = move.rung == tables_.round().spots().calza_rung();
      if ((std::exchange(tried, tried | tally) & tally) != 0 && !is_calza) continue;

      HandValues hand_values(tables_, seat_, ended_.data());
      hand_values.add_showdown(seat_, move.to, place);
      hand_values.finish();
      raise(best_of_all, ended_.data());
      if (tables_.kernels.excess(side_, tables_.odds(seat_), ended_.data(), best, gains_.data()) >
          price_) {
        scored_.push_back({.candidate = {&node, move}, .action = 0, .gains = gains_});
      }
    }
  }

  void raise(float* best, const float* values) const {
    for (std::size_t hand = 0; hand < width_; ++hand)
      best[hand] = std::max(best[hand], values[hand]);
  }

  float price_;
  double value_of_passes_ = 0;
  Floats ended_;
  Floats gains_;
  Scratch scratch_;
  std::vector<ScoredCandidate> scored_;
};

}  // namespace

Candidates find_candidates(const KernelTables& tables, Node& root, Seat seat, float price) {
  return Search(tables, seat, price).run(root);
}

}  // namespace dudo::multiway
