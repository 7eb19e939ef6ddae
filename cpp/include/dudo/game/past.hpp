#pragma once

// The finished rounds of a match, which every seat has seen.

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "dudo/game/position.hpp"

namespace dudo {

/// All that was public once a round had ended. Only a record from memory may lack dice or a count.
struct FinishedRound {
  Position position;  ///< At the call, with every claim. Its `start()` is before the opening.
  Action call;        ///< The challenge, or calza.
  Seat caller;
  bool caller_right;
  std::optional<int> count;               ///< The dice that counted toward the last claim.
  std::array<Hand, kMaxPlayers> shown{};  ///< Those of each seat's dice that are known.
  std::array<std::int8_t, kMaxPlayers> dice_change{};

  /// Nothing unless all of the seat's dice are known.
  [[nodiscard]] std::optional<Hand> hand(Seat seat) const {
    return shown[seat].size() == position.dice(seat) ? std::optional(shown[seat]) : std::nullopt;
  }

  /// Calls `visit(before, seat, action)` for each claim and then the call, with the position before
  /// it. The seat is `before.player()`, unless it called calza out of turn.
  template <class Visit>
  void for_each_move(Visit visit) const {
    Position before = position.start();
    position.for_each_claim([&](Seat maker, Claim claim) {
      visit(std::as_const(before), maker, Action(claim));
      before.claim(claim);
    });
    visit(position, caller, call);
  }
};

/// A list of finished rounds. It is immutable, and a copy shares every round with its original.
class Past {
 public:
  constexpr Past() = default;

  /// This past, and then one more round, whose position must be of `match`. Throws InputError if
  /// that makes more rounds than a match has.
  [[nodiscard]] Past then(const Match& match, const FinishedRound& round) const;

  [[nodiscard]] bool empty() const { return last_ == nullptr; }
  [[nodiscard]] int size() const { return empty() ? 0 : last_->size; }
  /// Only if it is not empty.
  [[nodiscard]] const FinishedRound& back() const { return last_->round; }
  /// Oldest first. They last as long as this does.
  [[nodiscard]] std::vector<const FinishedRound*> rounds() const;

 private:
  template <class Value>
  friend class PastSummary;

  /// What one `PastSummary` has derived from the rounds up to a node.
  struct Memo {
    std::uint64_t key;
    std::shared_ptr<const void> value;
    const Memo* next;
  };

  struct Node {
    Node(Match of, const FinishedRound& finished, std::shared_ptr<const Node> before);
    Node(const Node&) = delete;
    Node& operator=(const Node&) = delete;
    ~Node();

    /// Null if there is none.
    [[nodiscard]] const void* find(std::uint64_t key) const;
    const void* keep(std::uint64_t key, std::shared_ptr<const void> value) const;

    Match match;  ///< The round's position points into it.
    FinishedRound round;
    std::shared_ptr<const Node> earlier;
    int size;
    mutable std::atomic<const Memo*> memos = nullptr;
  };

  /// Never given twice, as an address might be.
  static std::uint64_t new_key();

  std::shared_ptr<const Node> last_;
};

/// A value that a bot derives from the past, one round after another. Each step is kept with its
/// round, so it is taken once for all the turns, seats and copies of a table. Nothing kept is ever
/// stored in a file. Any number of threads may use one summary.
template <class Value>
class PastSummary {
 public:
  /// `at_start` stands for an empty past.
  explicit PastSummary(Value at_start = {}) : at_start_(std::move(at_start)) {}

  /// `step(value_before, round)` gives the value after a round. It must be the same pure function
  /// at each call, and for each copy of this summary. The result lasts as long as the past and this
  /// summary both do.
  template <class Step>
  [[nodiscard]] const Value& of(const Past& past, Step step) const {
    std::vector<const Past::Node*> unread;
    const void* known = &at_start_;
    for (const Past::Node* node = past.last_.get(); node != nullptr; node = node->earlier.get()) {
      if (const void* kept = node->find(key_)) {
        known = kept;
        break;
      }
      unread.push_back(node);
    }
    for (auto node = unread.rbegin(); node != unread.rend(); ++node) {
      const Value& before = *static_cast<const Value*>(known);
      known = (*node)->keep(key_, std::make_shared<const Value>(step(before, (*node)->round)));
    }
    return *static_cast<const Value*>(known);
  }

 private:
  std::uint64_t key_ = Past::new_key();
  Value at_start_;
};

}  // namespace dudo
