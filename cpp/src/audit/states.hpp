#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "audit/search.hpp"

namespace dudo::auditing {

/// One seat's search in one round of the game, and where each of its calls leads.
struct State {
  struct Next {
    State* state = nullptr;  ///< Null if the game is over,
    double payoff = 0;       ///< and pays this.
    bool cycles = false;     ///< Whether no die is lost, so that play may come round again.
  };

  Search search;
  std::vector<Next> next = {};  ///< As `search.payoff_bounds().calls()`.
  Bounds bounds{-1, 1};
  Bounds at_last_sweep{-1, 1};  ///< What a cycle that returns here is worth.
  double weight = 1;            ///< Roughly how much `bounds` count toward the game's.
};

/// The searches of an audit, and the induction that makes the game's bounds from theirs.
class States {
 public:
  /// What a seat earns by a call that ends a lone round.
  using Payoff = std::function<double(Seat seat, const Call& call)>;

  /// Every round that a two-player match can reach, for both seats.
  explicit States(Match match);
  /// One round, with the dice of each seat from the opener on.
  States(Match match, std::span<const int> dice, Seat opener, Payoff payoff);

  /// Each follows those that it leads to, but for cycles.
  [[nodiscard]] std::span<State* const> all() const { return order_; }
  /// The first round, for each seat from its opener on.
  [[nodiscard]] std::span<State* const> firsts() const { return firsts_; }
  /// With three or more seats: what the agent earns in each, in the same order.
  [[nodiscard]] std::span<const Bounds> own_values() const { return own_values_; }
  [[nodiscard]] bool whole_match() const { return !payoff_; }
  /// The largest payoff in absolute value, and more than rounding can move a bound.
  [[nodiscard]] double scale() const { return scale_; }
  [[nodiscard]] double margin() const { return margin_; }

  /// Brings every bound up to date with the trees.
  void update_bounds(int threads);
  /// Lets the cycles take their states' bounds, and says whether that changed anything.
  bool sweep();
  /// Finds each state's weight from how the exploiter plays so far.
  void weigh(int threads);

 private:
  State& add(const Position& start, Seat seat);
  State& reach(std::array<int, 2> dice, Seat opener, Seat seat);
  void update_bounds(State& state);
  void update_own_values();
  void find_margin(int rounds);

  Match match_;
  Payoff payoff_;
  std::map<int, HandSet> hand_sets_;  // By dice.
  std::map<int, HandRange> priors_;
  std::deque<State> states_;
  std::map<std::array<int, 4>, State*> known_;
  std::vector<State*> order_;
  std::vector<State*> firsts_;
  State* self_play_ = nullptr;  // The search with no exploiter.
  std::vector<Bounds> own_values_;
  double scale_ = 1;
  double margin_ = 0;
  int sweeps_left_ = 0;
};

}  // namespace dudo::auditing
