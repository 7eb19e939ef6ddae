#include "dudo/strategy/policy.hpp"

#include <cmath>
#include <numeric>
#include <sstream>
#include <string>

#include "dudo/game/infosets.hpp"
#include "dudo/support/error.hpp"

namespace dudo {
namespace {

constexpr double kSumTolerance = 1e-5;
constexpr double kIllegalTolerance = 1e-9;
constexpr int kMostInfosetsLog2 = 22;

/// Throws the error for a row of a policy. `action_id` is the one at fault, or -1 for the sum.
[[noreturn]] void refuse(const AnyRound& round, const Question& question, std::uint32_t hand,
                         int action_id, double value) {
  std::ostringstream text;
  text << "with the hand";
  const Hands& hands = round.hands(round.seat_after(question.history.size()));
  for (const Face face : hands.hand(static_cast<int>(hand))) text << ' ' << number(face);
  text << (question.history.empty() ? " at the opening" : " after");
  for (const Rung rung : question.history) text << ' ' << to_string(round.ladder().claim(rung));
  if (action_id < 0) {
    text << ", the probabilities add up to " << value << ", not 1";
    throw InputError(text.str());
  }
  text << ", " << to_string(Action::from_id(round.action_ids(), action_id))
       << (value > 0 ? " is not legal but has" : " has") << " the probability " << value;
  throw InputError(text.str());
}

/// Writes one player's full tree. It asks ahead, in the order in which its walk will need answers.
class Tabulator {
 public:
  Tabulator(const AnyRound& round, const Policy& policy, Seat owner)
      : round_(round), policy_(policy), owner_(owner), hands_(round.hands(owner).size()) {
    std::iota(hands_.begin(), hands_.end(), 0);
  }

  Tree tree() {
    write(kStart, 0);
    return builder_.finish();
  }

 private:
  void write(Spot spot, Seat mover) {
    if (round_.spots().is_calza(spot)) return;
    const std::vector<double> rows = mover == owner_ ? next_answer() : std::vector<double>();
    for (const auto [rung, to] : round_.spots().moves(spot)) {
      builder_.enter(rung);
      const int id = round_.action_id(rung);
      for (std::uint32_t hand = 0; mover == owner_ && hand < hands_.size(); ++hand) {
        if (const double p = rows[(hand * width_) + id]; p > 0) builder_.add(hand, p);
      }
      write(to, round_.seat_after(mover + 1));
      builder_.leave();
    }
  }

  std::vector<double> next_answer() {
    if (unread_.empty()) {
      std::vector<Question> questions;
      for (; !exhausted_ && questions.size() * hands_.size() < kRowsPerBatch; step_ahead()) {
        if (round_.seat_after(ahead_.size()) == owner_) questions.push_back({ahead_, hands_});
      }
      answers_ = ask(round_, policy_, questions);
      unread_ = answers_;
    }
    const auto rows = unread_.first(hands_.size() * width_);
    unread_ = unread_.subspan(rows.size());
    return {rows.begin(), rows.end()};
  }

  /// Moves `ahead_` to the next legal history in depth-first order.
  void step_ahead() {
    const Ladder& ladder = round_.ladder();
    const auto last = [&] { return ahead_.empty() ? kNoRung : ahead_.back(); };
    for (int rung = last() + 1; rung < ladder.size() || !ahead_.empty(); ++rung) {
      if (rung == ladder.size()) {
        rung = ahead_.back();
        ahead_.pop_back();
      } else if (ladder.may_follow(last(), rung)) {
        ahead_.push_back(static_cast<Rung>(rung));
        return;
      }
    }
    exhausted_ = true;
  }

  const AnyRound& round_;
  const Policy& policy_;
  Seat owner_;
  std::vector<std::uint32_t> hands_;
  std::size_t width_ = round_.num_actions();
  TreeBuilder builder_;
  std::vector<Rung> ahead_;
  bool exhausted_ = false;
  std::vector<double> answers_;
  std::span<const double> unread_;
};

}  // namespace

std::vector<double> ask(const AnyRound& round, const Policy& policy,
                        std::span<const Question> questions) {
  const int width = round.num_actions();
  std::size_t count = 0;
  for (const Question& question : questions) count += question.hands.size();
  std::vector<double> rows(count * width);
  if (count > 0) policy(questions, rows);

  double* row = rows.data();
  for (const Question& question : questions) {
    const auto legal = action_mask(round, question.history);
    for (const auto hand : question.hands) {
      double total = 0;
      for (int id = 0; id < width; ++id) {
        const bool allowed = row[id] >= 0 && (legal[id] != 0 || row[id] <= kIllegalTolerance);
        if (!allowed) refuse(round, question, hand, id, row[id]);
        row[id] *= legal[id];
        total += row[id];
      }
      const double error = std::abs(total - 1);
      if (error > kSumTolerance) refuse(round, question, hand, -1, total);
      // A row that is right already keeps its very bits.
      for (int id = 0; error > kNegligible / 16 && id < width; ++id) row[id] /= total;
      row += width;
    }
  }
  return rows;
}

void check_can_tabulate(const AnyRound& round) {
  double hands = 0;
  for (Seat seat = 0; seat < round.players(); ++seat) hands += round.hands(seat).size();
  const double infosets_log2 = std::log2(count_histories(round.spots()) / round.players() * hands);
  if (infosets_log2 > kMostInfosetsLog2) {
    throw TooLargeError("this round has about 2^" + std::to_string(std::lround(infosets_log2)) +
                        " information sets, and at most 2^" + std::to_string(kMostInfosetsLog2) +
                        " are written out; an audit bounds the exploitability in a larger one");
  }
}

std::vector<Tree> tabulate_trees(const AnyRound& round, const Policy& policy) {
  check_can_tabulate(round);
  std::vector<Tree> trees(round.players());
  for (Seat seat = 0; seat < round.players(); ++seat) {
    trees[seat] = Tabulator(round, policy, seat).tree();
  }
  return trees;
}

Strategy tabulate(const Round& round, const Policy& policy) {
  std::vector<Tree> trees = tabulate_trees(round, policy);
  return {round, std::move(trees[0]), std::move(trees[1])};
}

}  // namespace dudo
