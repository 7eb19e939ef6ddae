#include "cfr/known_opponent.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "cfr/growing_tree.hpp"

namespace dudo::cfr {

KnownOpponent::History* KnownOpponent::History::find(Rung rung) const {
  const auto found = std::ranges::find(children, rung, [](auto& next) { return next->move.rung; });
  return found == children.end() ? nullptr : found->get();
}

KnownOpponent::KnownOpponent(const KernelTables& tables, Player player, Policy policy)
    : round_(tables.round()),
      player_(player),
      side_(tables.side(player)),
      policy_(std::move(policy)),
      root_{.parent = nullptr, .move = kNoMove, .opponent_moves = player == Player::kResponder} {
  const auto odds = round_.hands(other(player)).probabilities();
  for (std::uint32_t hand = 0; hand < odds.size(); ++hand) {
    root_.claimants.push_back({hand, static_cast<float>(odds[hand]), 1});
  }
  sum_reach(root_);
  if (root_.opponent_moves) ask_at(root_, {});
}

KnownOpponent::History& KnownOpponent::after(History& turn, Spots::Move move, const Poll& poll) {
  if (History* known = turn.find(move.rung)) return *known;
  auto claim = std::make_unique<History>(
      History{.parent = &turn, .move = move, .opponent_moves = true, .reach = turn.reach});
  ask_at(*claim, poll);
  find_gains(*claim);
  return *turn.children.emplace_back(std::move(claim));
}

void KnownOpponent::ask_at(History& turn, const Poll& poll) {
  constexpr std::size_t kHandsPerPoll = 2048;
  constexpr double kBytesPerHistory = 400;
  const auto moves = round_.spots().moves(turn.move.to);
  bytes_ += kBytesPerHistory;
  if (moves.empty()) return;

  const std::span<const Claimant> range = (turn.parent != nullptr ? *turn.parent : turn).claimants;
  Question question;
  for (const History* at = &turn; at->parent != nullptr; at = at->parent) {
    question.history.insert(question.history.begin(), at->move.rung);
  }
  for (const Claimant& each : range) question.hands.push_back(each.hand);
  if (poll && (unpolled_ += range.size()) > kHandsPerPoll) {
    unpolled_ = 0;
    poll(0);
  }
  const std::vector<double> rows = ask(round_, policy_, {&question, 1});

  const std::size_t width = round_.num_actions();
  std::vector<Claimant> claimants;
  for (const Spots::Move move : moves) {
    claimants.clear();
    std::size_t cell = round_.action(move.rung).id(round_.action_ids());
    for (const Claimant& each : range) {
      if (const double chance = rows[cell]; chance > 0) {
        claimants.push_back({each.hand, static_cast<float>(each.reach * chance), chance});
      }
      cell += width;
    }
    if (claimants.empty()) continue;
    sum_reach(*turn.children.emplace_back(std::make_unique<History>(
        History{.parent = &turn, .move = move, .opponent_moves = false, .claimants = claimants})));
    bytes_ += kBytesPerHistory + static_cast<double>(sizeof(Claimant) * claimants.size());
  }
}

void KnownOpponent::sum_reach(History& claim) const {
  claim.tables.resize(side_.tallies);
  for (int tally = 0; tally < round_.spots().tallies(); ++tally) {
    const auto counts = round_.counts(other(player_), tally);
    for (const Claimant& each : claim.claimants) {
      claim.tables[tally].at[counts[each.hand]] += each.reach;
    }
  }
  for (const Claimant& each : claim.claimants) claim.reach += each.reach;
}

void KnownOpponent::find_gains(History& claim) const {
  claim.tables.resize(side_.tallies);
  const auto add = [&](const kernels::CountTable* payoffs, Spot spot, const History& theirs,
                       float sign) {
    kernels::CountTable reach = theirs.tables[side_.tally[spot]];
    for (float& part : reach.at) part *= sign;
    DUDO_KERNELS(pricing).add_showdown(side_, payoffs, spot, reach,
                                       claim.tables[side_.tally[spot]]);
  };
  const History& before = *claim.parent;
  add(side_.as_challenger, before.move.to, before, -1);
  add(side_.as_claimant, claim.move.to, before, 1);
  for (const auto& raise : claim.children) {
    add(side_.as_claimant, claim.move.to, *raise, -1);
    add(side_.as_challenger, raise->move.to, *raise, 1);
  }
}

float KnownOpponent::gain(const History& claim, int hand) const {
  const std::uint8_t* counts = side_.count + (std::ptrdiff_t{hand} * side_.tallies);
  float sum = 0;
  for (int tally = 0; tally < side_.tallies; ++tally) sum += claim.tables[tally].at[counts[tally]];
  return sum;
}

/// Walks the player's tree, and keeps none of the answers that only this walk asks for.
class KnownOpponent::Writer {
 public:
  Writer(KnownOpponent& opponent, const Tree& own, double least_reach, const Poll& poll)
      : opponent_(opponent), own_(own), least_reach_(least_reach), poll_(poll) {}

  Tree tree() {
    const Range everyone = Range::prior(opponent_.round_, opponent_.player_);
    History& root = opponent_.root_;
    root.opponent_moves ? their_turn(root, 0, everyone, 0) : own_turn(root, 0, everyone, 0);
    return builder_.finish();
  }

 private:
  void own_turn(History& turn, NodeId node, const Range& range, std::size_t depth) {
    if (depth == ranges_.size()) ranges_.emplace_back(opponent_.round_, opponent_.player_);
    Range& part = ranges_[depth];
    for (const NodeId child : own_.children(node)) {
      part.take_part(range, own_.hands_at(child), own_.probabilities_at(child));
      if (part.empty() || part.total() * turn.reach < least_reach_) continue;
      const Rung rung = own_.rung[child];
      const Spots::Move move{rung, opponent_.round_.spots().after(turn.move.to, rung)};
      const std::size_t known = turn.children.size();
      const double bytes = opponent_.bytes_;
      builder_.enter(rung);
      their_turn(opponent_.after(turn, move, poll_), child, part, depth + 1);
      builder_.leave();
      turn.children.resize(known);
      opponent_.bytes_ = bytes;
    }
  }

  void their_turn(const History& turn, NodeId node, const Range& range, std::size_t depth) {
    for (const auto& claim : turn.children) {
      builder_.enter(claim->move.rung);
      for (const Claimant& each : claim->claimants) builder_.add(each.hand, each.probability);
      const NodeId child = own_.child(node, claim->move.rung);
      if (child != kNoNode) own_turn(*claim, child, range, depth);
      builder_.leave();
    }
  }

  KnownOpponent& opponent_;
  const Tree& own_;
  double least_reach_;
  const Poll& poll_;
  std::deque<Range> ranges_;  // The player's, after each of its claims.
  TreeBuilder builder_;
};

Tree KnownOpponent::tree_against(const Tree& own, double least_reach, const Poll& poll) {
  return Writer(*this, own, least_reach, poll).tree();
}

}  // namespace dudo::cfr
