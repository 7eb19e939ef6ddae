#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "dudo/strategy/strategy.hpp"
#include "dudo/support/parallel.hpp"
#include "ranges/range.hpp"
#include "ranges/showdown.hpp"
#include "support/subtree_tasks.hpp"

namespace dudo {

/// One turn of the responding player, with what every action is worth to every hand. Values are
/// weighted by the opponent's range there.
struct Turn {
  NodeId node;  ///< In the opponent's tree.
  std::span<const Rung> history;
  std::span<const Rung> actions;  ///< `Choice::kChallenge` first if it is legal, then by rung.
  std::span<const double> table;

  [[nodiscard]] std::span<const double> values_of(std::size_t action) const {
    const std::size_t width = table.size() / actions.size();
    return table.subspan(action * width, width);
  }
  /// What a hand earns by a mix of these actions.
  [[nodiscard]] double value_of(std::span<const Choice> mix, int hand) const;
};

/// Lets a caller see a response's turns, or decide them otherwise. Turns with no choice, and those
/// that the opponent never leads to, are left out.
struct Chooser {
  /// `values` holds each hand's best, and may be changed. A turn comes after those below it.
  std::function<void(const Turn& turn, std::span<double> values)> choose;
  /// Which turns to show, by history, among them every one on the way to another. Without it all
  /// are shown, but a pass only once, after the first opening that leads to it.
  std::function<bool(std::span<const Rung> history)> wants = {};
};

/// The best response to a tree, for all hands at once, in one walk. It carries the opponent's range
/// down, and the responding player's values up. Its arguments must outlive it.
class Response {
 public:
  Response(const Round& round, Player player, const Tree& opposing, const Poll& poll,
           Chooser chooser = {});

  /// What the player earns in the whole round, or in a subgame of it.
  double value() { return value(round_); }
  double value(const Subgame& subgame);
  /// The same bits, by several threads. With a chooser it uses only this one.
  double value(const Subgame& subgame, ThreadPool& pool);

  /// The first turn of a subgame, which must be the player's. It lasts until the next call.
  Turn first_turn(const Subgame& subgame);

 private:
  /// The working space of one depth.
  struct Frame {
    Range range;
    Values values;
    Values table;
    std::vector<Rung> actions;
    std::vector<Rung> equivalents;  // By rung, or empty.
  };

  /// A turn of either player, and all that the walk brings to it.
  struct SubtreeTask {
    NodeId node;
    Spot spot;
    std::size_t depth;
    bool is_own;
    Range range;
    Values values;
  };

  /// Sets the values of a turn by a subtree task, if it is small enough for one.
  bool delegate(NodeId node, Spot spot, std::size_t depth, bool is_own, std::span<double> values);
  void run(SubtreeTask& subtree);

  Frame& frame(std::size_t depth);
  /// Gives the opponent's node, which may be off the tree.
  NodeId start(const Subgame& subgame);
  void note_equivalents(NodeId node, Spot spot, std::size_t depth);
  /// A lower move of this turn that has the same values, or `kNoRung`.
  [[nodiscard]] Rung equivalent_of(Rung rung, std::size_t depth) const {
    return frames_[depth]->equivalents.empty() ? kNoRung : frames_[depth]->equivalents[rung];
  }
  void their_turn(NodeId node, Spot spot, std::size_t depth, std::span<double> values);
  void own_turn(NodeId node, Spot spot, std::size_t depth);
  void take_best(NodeId node, Spot spot, std::size_t depth);
  Turn value_actions(NodeId node, Spot spot, std::size_t depth);
  void add_showdown(std::span<double> values, Player mover, Spot spot, const ByCount& theirs);

  const Round& round_;
  const Spots& spots_;
  Player player_;
  const Tree& tree_;
  const Poll& poll_;
  Chooser chooser_;
  Showdown showdown_;
  std::vector<std::unique_ptr<Frame>> frames_;
  std::vector<Rung> history_;
  SubtreeTasks<SubtreeTask>* subtrees_ = nullptr;
  ByCount scratch_{};
  std::size_t work_ = 0;
};

}  // namespace dudo
