#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "dudo/game/past.hpp"
#include "network/files.hpp"
#include "network/range_passes.hpp"
#include "opponents/public_belief.hpp"

namespace dudo {

/// The beliefs and an expert's play along the claims of one round. It keeps the last line that it
/// was asked about, so a position costs a pass of the network for each claim that is new.
class RoundModel {
 public:
  struct Turn {
    Claim after;  ///< The claim that led here.
    PublicBelief belief;
    network::HandPlay expert;
  };

  /// The network must be of `NetworkKind::kRanges`, and outlive it.
  explicit RoundModel(const network::TrainedNetwork& network) : network_(network) {}

  /// For a position whose hands are listed. The result lasts until the next call.
  const Turn& at(const Position& position, const TableReading& reading);
  /// How some network plays the position that was last asked about.
  void find_play(const network::Network& network, const Position& position,
                 network::HandPlay& play);

 private:
  const network::TrainedNetwork& network_;
  std::optional<RoundPayoffs> payoffs_;
  Seats veterans_ = 0;
  std::vector<Turn> turns_;
  std::size_t known_ = 0;
  network::RangePasses passes_;
  network::RangeHead head_;
  network::HandPlay naive_;
};

/// How `master` reads a table: the odds of each kind of player in each seat, from the finished
/// rounds, and what the claims then suggest. Everything in it is public, so all seats share it. Any
/// number of threads may use it.
class TableModel {
 public:
  /// A `RoundModel` for one thread, for as long as this lasts.
  class Lease {
   public:
    explicit Lease(const TableModel& model);
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease();

    RoundModel* operator->() const { return round_.get(); }

   private:
    const TableModel& model_;
    std::unique_ptr<RoundModel> round_;
  };

  /// The network must be of `NetworkKind::kRanges`. `adapt` is that of `KindOdds::reading`.
  TableModel(std::shared_ptr<const network::TrainedNetwork> network, float adapt)
      : network_(std::move(network)), adapt_(adapt) {}

  [[nodiscard]] const network::TrainedNetwork& network() const { return *network_; }
  [[nodiscard]] float adapt() const { return adapt_; }

  /// It lasts as long as the past does. A hand that was not shown, or is too large to list, tells
  /// nothing.
  [[nodiscard]] const TableReading& reading(const Past& past) const {
    return summary(past).reading;
  }

 private:
  struct Summary {
    std::array<KindOdds, kMaxPlayers> kinds{};
    TableReading reading{};
  };
  struct Idle {
    std::thread::id last_user;
    std::unique_ptr<RoundModel> round;
  };

  [[nodiscard]] const Summary& summary(const Past& past) const;
  [[nodiscard]] Summary read_round(Summary summary, const FinishedRound& round) const;

  std::shared_ptr<const network::TrainedNetwork> network_;
  float adapt_;
  PastSummary<Summary> summaries_;
  mutable std::mutex mutex_;
  mutable std::vector<Idle> idle_;
};

}  // namespace dudo
