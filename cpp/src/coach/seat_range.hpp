#pragma once

// A seat as the advice sees it: a weight for each hand, with each kind of player that may hold it.

#include <array>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "dudo/strategy/strategy.hpp"
#include "opponents/table_model.hpp"

namespace dudo::coach {

/// The network of `master`.
struct MasterKind {};
/// The first two need a position whose hands are listed, and a strategy needs its own round.
using Kind = std::variant<MasterKind, const NaivePlayer*, const Strategy*, const Bot*>;

struct KindRange {
  Kind kind;
  Floats weights;  ///< By hand, and padded for the kernels.
};

/// The chance of each number of dice that count toward a claim.
using CountOdds = std::vector<double>;
/// Those of the sum of two independent counts.
CountOdds convolved(const CountOdds& left, const CountOdds& right);

struct SeatRange {
  /// Scales all the weights to add up to 1, drops the kinds that have next to none, and finds
  /// `weights`. Some weight must be left.
  void normalise();
  /// Of a row of weights over these hands.
  [[nodiscard]] CountOdds counts(const Floats& row, const Rules& rules, Face face) const;

  std::shared_ptr<const std::vector<Hand>> hands;
  std::vector<KindRange> kinds;
  Floats weights = {};  ///< The sum over the kinds.
};

/// One that is out has no hands.
using TableRanges = std::array<SeatRange, kMaxPlayers>;

/// Every hand of a seat by its odds, or a sample where those are too many, held by one kind.
SeatRange unread_range(const Position& position, Seat seat, Kind kind);

float sum_of(const Floats& row);

/// How one kind of player to move plays each hand.
class KindPlay {
 public:
  [[nodiscard]] std::span<const Action> actions() const { return actions_; }
  /// Each hand's chance of one of `actions`.
  [[nodiscard]] const float* row(std::size_t index) const { return &play_.chances[index * width_]; }
  /// Null if no hand does that. A menu's choice also stands for the claims that it leaves out.
  [[nodiscard]] const float* row_of(Action action) const;
  /// Only for one of `actions`, and otherwise null.
  [[nodiscard]] const float* exact_row_of(Action action) const;
  /// The weight that goes to each of `actions`.
  void shares(const Floats& weights, std::vector<float>& shares) const;

 private:
  friend class Players;

  void list_menu();
  /// Adds a row of zeros if the action is new.
  float* row_to_write(Action action);

  network::HandPlay play_;
  std::vector<Action> actions_;
  std::size_t width_ = 0;
  bool by_menu_ = false;
};

/// Asks any kind of player what it does, at one table. Only one thread may use it.
class Players {
 public:
  /// The network takes the table to be as `reading` says, and a bot is shown `past`.
  Players(const TableModel& model, const TableReading& reading, const Past& past)
      : round_(model), reading_(reading), past_(past) {}

  /// A bot is asked only about the hands that have weight. The network leaves out the choices that
  /// are under `least` times as likely as a hand's favourite.
  void find(const Position& position, std::span<const Hand> hands, const KindRange& range,
            KindPlay& play, float least = 0);

 private:
  static void look_up(const Strategy& strategy, const Position& position, KindPlay& play);
  void ask(const Bot& bot, const Position& position, std::span<const Hand> hands,
           const Floats& weights, KindPlay& play) const;

  TableModel::Lease round_;
  const TableReading& reading_;
  const Past& past_;
};

}  // namespace dudo::coach
