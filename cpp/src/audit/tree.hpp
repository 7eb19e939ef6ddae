#pragma once

// What an audit has learnt of an agent in one round. It holds weights only, and no payoffs.

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "dudo/game/position.hpp"

namespace dudo::auditing {

/// A tally is a way to count dice: for a face, or for a face once the wild face is cancelled.
inline constexpr int kMaxTallies = 2 * kMaxFaces;

/// Every hand of some number of dice. No dice make one hand.
struct HandSet {
  /// Throws TooLargeError if they are too many.
  HandSet(const Rules& rules, int dice);

  std::size_t slots;  ///< One for each count.
  std::vector<Hand> hands;
  std::vector<double> odds;
  std::vector<std::vector<std::uint8_t>> counts;  ///< By tally and hand, padded for the kernels.
};

/// The hands that one of the agent's seats may hold, each weighted by its odds times the chance
/// that it made its claims. The agent is asked about them in chunks, from the heaviest down.
struct HandRange {
  struct Entry {
    std::uint32_t hand;
    double weight;
  };
  struct Chunk {
    std::size_t end;  ///< In `entries`.
    double left;      ///< The weight of the later ones.
  };

  HandRange() = default;
  HandRange(const HandSet& hands_of_seat, std::vector<Entry> weighted);
  /// Every hand, by its odds.
  static HandRange prior(const HandSet& hands_of_seat);

  [[nodiscard]] double total() const { return chunks.front().left; }
  [[nodiscard]] std::span<const double> by_count(int tally) const {
    return std::span(sums).subspan(tally * hand_set->slots, hand_set->slots);
  }

  const HandSet* hand_set = nullptr;
  std::vector<Entry> entries;
  std::vector<Chunk> chunks;  ///< The first is empty.
  std::vector<double> sums;
};

/// A claim, as a showdown needs it.
struct MadeClaim {
  /// The next claim of the player to move.
  static MadeClaim at(const Position& position, Rung rung);

  Rung rung = kNoRung;
  std::uint8_t tally = 0;
  std::uint8_t claimant = 0;
};

struct Turn;

/// A claim that the agent answers with.
struct Reply {
  MadeClaim made;
  std::uint16_t hands;         ///< How many of those asked about make it,
  double mass;                 ///< and their weight.
  std::unique_ptr<Turn> turn;  ///< Null while the turn that follows is closed.
};

/// A decision of the agent's: after one of the exploiter's claims, or while the exploiter waits.
struct Branch {
  /// The rows of `masses`.
  static constexpr std::size_t kChallenges = 0;
  static constexpr std::size_t kCallsCalza = 1;
  static constexpr std::size_t kFirstReply = 2;

  /// Whether all is known of this decision, as it must be before a turn below it is opened.
  [[nodiscard]] bool complete() const { return uncertainty == 0; }

  MadeClaim last;
  std::uint16_t chunk = 0;  ///< The last one that was asked about.
  double uncertainty;       ///< The weight of later hands, and of replies too light to keep.
  std::vector<Reply> replies = {};
  std::vector<double> masses = {};  ///< For each move, the weight that makes it, by its count.
};

/// An open turn. At the exploiter's there is a branch for each legal claim, and otherwise one.
struct Turn {
  /// The start of a round, with a range for each seat but the exploiter's.
  Turn(const Position& start, std::span<const HandRange* const> held);
  /// What follows when these hands of the seat that decides in `above` make a claim.
  Turn(Turn& above, const Branch& branch, MadeClaim reply, HandRange hands);
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() = default;

  /// The position in which the agent decides.
  [[nodiscard]] Position position_of(const Branch& branch) const;
  /// The hands of the seat that decides in the branches.
  [[nodiscard]] const HandRange& asked() const { return *ranges[decider]; }
  /// The chance that the agent's seats, all but one, play to here.
  [[nodiscard]] double mass(Seat except = kNoSeat) const;
  void mark_stale();

  Position position;
  bool own = false;  ///< Whether it is the exploiter's.
  Seat decider = kNoSeat;
  MadeClaim last;
  Turn* parent = nullptr;
  HandRange claimants;                                 ///< The hands that made the last claim.
  std::array<const HandRange*, kMaxPlayers> ranges{};  ///< Null for the exploiter.
  std::vector<Branch> branches;
  /// By `Side` and hand: what the exploiter earns from here, times `mass()`.
  std::vector<double> values;
  bool stale = true;

 private:
  void add_branches();
};

}  // namespace dudo::auditing
