#pragma once

#include <array>
#include <list>
#include <memory>
#include <mutex>
#include <span>
#include <unordered_map>

#include "coach/candour.hpp"
#include "coach/seat_range.hpp"
#include "coach/solved_rounds.hpp"

namespace dudo::coach {

/// What the finished rounds say of a seat.
struct SeatPast {
  KindOdds kinds;
  /// The chance that it plays a solved round's solution and not as `master`, if it is an expert.
  float solved = 0.5F;
  Candour candour;
};

struct TablePast {
  std::array<SeatPast, kMaxPlayers> seats{};
  TableReading reading{};
};

/// A model of the other seats, at the position that is asked about.
struct ReadTable {
  TableRanges ranges{};
  TableReading reading{};  ///< How the network sees the table.
  /// The players that `ranges` point to, where nothing else keeps them.
  std::list<NaivePlayer> stand_ins{};
};

/// Bayes' rule on whole kinds of player: by their finished rounds, and then by this round's claims.
/// Any number of threads may use it. The solutions must outlive it.
class TableReader {
 public:
  explicit TableReader(const SolvedRounds& solved);

  [[nodiscard]] const TableModel& model() const { return model_; }
  /// `master` when it takes everyone for an expert.
  [[nodiscard]] const Bot& safe_master() const { return *safe_master_; }

  /// With an opponent for each seat.
  [[nodiscard]] ReadTable read(const Position& position, const Past& past,
                               std::span<const Opponent> opponents, const Poll& poll) const;
  /// With an expert in each seat, or with the chance `doubt` anyone.
  [[nodiscard]] ReadTable read_experts(const Position& position, double doubt,
                                       const Poll& poll) const;

 private:
  [[nodiscard]] TablePast read_past(const Past& past, const Poll& poll) const;
  void weigh_kinds(const FinishedRound& round, TablePast& known) const;
  void weigh_candour(const FinishedRound& round, TablePast& known) const;
  [[nodiscard]] SeatRange prior(const Position& position, Seat seat, const SeatPast& known,
                                const Opponent& opponent, ReadTable& table) const;

  const SolvedRounds& solved_;
  TableModel model_;
  std::shared_ptr<const Bot> safe_master_;
  mutable std::mutex mutex_;
  /// By a hash of the rounds, since a typed match makes its past anew for every question.
  mutable std::unordered_map<std::uint64_t, TablePast> pasts_;
};

}  // namespace dudo::coach
