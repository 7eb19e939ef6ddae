#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <vector>

#include "dudo/evaluate/best_response.hpp"
#include "dudo/strategy/policy.hpp"
#include "ranges/showdown.hpp"

namespace dudo {

/// A best response to a policy, on a tree that grows one turn of the responding player at a time.
///
/// To open a turn is to ask the policy about every claim that the player could make there. At a
/// turn that is still closed, the player is sure of what a challenge earns, and cannot earn more
/// than the best payoff. Those two values, backed up for every hand, bound the best response.
class AuditSearch {
 public:
  AuditSearch(const Round& round, Player player, const Policy& policy);

  /// Opens the closed turns that promise to narrow the bounds most. It asks `may_go_on` before each
  /// call of the policy.
  void grow(std::function<bool()> may_go_on);

  /// Before rounding outward.
  [[nodiscard]] Bounds bounds() const { return bounds_; }
  [[nodiscard]] bool finished() const { return finished_; }
  [[nodiscard]] std::uint64_t queries() const { return queries_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  using ByTally = std::array<std::array<double, kMaxDice + 1>, std::size_t{2} * kMaxFaces>;
  enum Side : std::uint8_t { kLower, kUpper };

  /// A move that the policy may answer with, and so a turn of the player's.
  struct Reply {
    double mass;          // Of the policy's hands that get here.
    std::int32_t turn;    // Its index once it is open, and -1 before.
    std::uint16_t hands;  // How many of the policy's hands get here.
    Spot spot;
  };

  /// One move of the player's; or none, at the start of the responder's search.
  struct Branch {
    Spot spot;
    std::vector<Reply> replies;
    /// By own count: the value of challenging each reply, and then that of being challenged.
    std::vector<double> showdowns;
  };

  /// Where a turn hangs in the tree.
  struct Link {
    std::int32_t turn;
    std::uint16_t branch;
    std::uint16_t reply;
  };

  struct Turn {
    Link parent;
    Spot spot = kStart;
    Question asked;             // The history, and the policy's hands that get here.
    std::vector<double> reach;  // Of those hands, times their odds.
    std::vector<Branch> branches;
    std::array<std::vector<double>, 2> values;      // By side and own hand.
    std::array<std::vector<std::uint8_t>, 2> best;  // The branch behind each, or `kChallenges`.
  };

  struct Candidate {
    double worth;  // The gap that it stands for, for each row that it costs.
    std::size_t rows;
    Link link;
  };

  static constexpr std::uint8_t kChallenges = UINT8_MAX;

  using Answer = std::function<void(std::size_t question, const double* rows)>;
  bool ask_all(std::span<const Question> questions, const Answer& answer);
  bool find_reach(std::span<const Candidate> chosen, std::vector<Turn>& fresh);
  bool find_branches(std::vector<Turn>& fresh);
  void read_branch(const Turn& turn, Branch& branch, const double* rows) const;
  void add_showdown(Branch& branch, Player mover, Spot spot, const ByCount& mass) const;
  void adopt(Turn turn);
  void back_up(Turn& turn) const;
  void evaluate(const Branch& branch, std::array<std::vector<double>, 2>& values) const;
  void add_by_count(std::vector<double>& values, int tally, const double* table) const;
  [[nodiscard]] int action_id(Spot to) const;
  void nominate(std::int32_t index, const std::vector<std::uint32_t>& flow);
  void nominate_replies(Link link, const std::vector<std::uint32_t>& flow);
  [[nodiscard]] std::vector<Candidate> choose();

  const Round& round_;
  const Spots& spots_;
  Player player_;
  const Hands& own_;
  const Hands& theirs_;
  const Policy& policy_;
  Showdown showdown_;
  std::function<bool()> may_go_on_;
  std::size_t slots_;
  std::size_t width_;
  double best_payoff_;
  Bounds bounds_;
  bool finished_ = false;
  std::uint64_t queries_ = 0;
  std::size_t bytes_ = 0;
  std::deque<Turn> turns_;
  std::vector<Candidate> candidates_;
};

}  // namespace dudo
