#include "opponents/seen_round.hpp"

#include <numeric>
#include <span>

#include "network/count_sums.hpp"

namespace dudo {
namespace {

using network::HandTable;

/// How much likelier a hand is once some of its dice are seen: the ways to draw those from it.
float ways_to_show(Hand hand, Hand shown, int faces) {
  int ways = 1;
  for (int face = 1; face <= faces; ++face) {
    const int held = hand.showing(face_of(face));
    for (int drawn = 0; drawn < shown.showing(face_of(face)); ++drawn) ways *= held - drawn;
  }
  return static_cast<float>(ways);
}

/// The count of all seats but one, by their claims and by the dice of theirs that were shown.
network::CountSums others_count(const FinishedRound& round, Seat seat, const PublicBelief& belief) {
  const Position& position = round.position;
  network::CountSums sums;
  for (Seat other = position.next_seat(seat); other != seat; other = position.next_seat(other)) {
    const HandTable& table = HandTable::of(position.rules(), position.dice(other));
    Floats range(table.width());
    for (int index = 0; const Hand hand : table.hands()) {
      range[index] = (belief.expert_range(other)[index] + belief.naive_range(other)[index]) *
                     ways_to_show(hand, round.shown[other], table.faces());
      ++index;
    }
    const float sum = table.sum(range.data());
    for (float& weight : range) weight /= sum;
    network::CountLanes counts{};
    table.sum_by_counts(range.data(), counts);
    sums.add(counts, table.dice());
  }
  return sums;
}

bool may_have_counted(const FinishedRound& round, int count) {
  if (round.count) return count == *round.count;
  const int claimed = round.position.last_claim().quantity;
  return round.caller_right == (round.call.is_calza() ? count == claimed : count < claimed);
}

/// For each count of a seat's own, the chance that the call then turns out as it did.
network::ByOwnCount outcome_odds(const FinishedRound& round, const network::CountSums& others) {
  constexpr float kMisremembered = 1e-6F;
  const int row = number(round.position.last_claim().face) - 1;
  network::ByOwnCount odds{};
  for (int own = 0; own < std::ssize(odds); ++own) {
    odds[own] = kMisremembered;
    for (int rest = 0; rest <= others.most(); ++rest) {
      if (may_have_counted(round, own + rest)) odds[own] += others.exactly(rest)[row];
    }
  }
  return odds;
}

}  // namespace

SeenRound::SeenRound(const FinishedRound& round, Seat seat, const TableModel& model,
                     const TableReading& reading)
    : table_(&HandTable::of(round.position.rules(), round.position.dice(seat))) {
  const TableModel::Lease line(model);
  if (const std::optional<Hand> hand = round.hand(seat)) {
    hands_ = {table_->index(*hand)};
    weights_ = {1};
  } else {
    const Position& last = round.position;
    const auto outcome =
        outcome_odds(round, others_count(round, seat, line->at(last, reading).belief));
    for (int index = 0; index < std::ssize(table_->hands()); ++index) {
      const Hand each = table_->hands()[index];
      const float ways = ways_to_show(each, round.shown[seat], table_->faces());
      if (ways == 0) continue;
      hands_.push_back(index);
      weights_.push_back(table_->odds()[index] * ways *
                         outcome[each.count(last.rules(), last.last_claim().face)]);
    }
    const double sum = std::accumulate(weights_.begin(), weights_.end(), 0.0);
    for (double& weight : weights_) weight /= sum;
  }
  round.for_each_move([&](const Position& before, Seat mover, Action action) {
    if (mover != seat || before.player() != seat) return;
    const network::HandPlay& expert = line->at(before, reading).expert;
    const int choice = expert.menu.nearest(action);
    moves_.push_back({.position = before, .menu = expert.menu, .choice = choice, .by_expert = {}});
    for (const int hand : hands_) moves_.back().by_expert.push_back(expert.row(choice)[hand]);
  });
}

double SeenRound::likelihood(const NaivePlayer& naive, float expert_moves,
                             network::HandPlay& play) const {
  std::vector<double> weights = weights_;
  for (const Move& move : moves_) {
    const auto weigh = [&](std::size_t at, float by_habit) {
      weights[at] *=
          by_habit + (expert_moves * (move.by_expert[at] - by_habit)) + KindOdds::kAnyMove;
    };
    if (hands_.size() == 1) {
      weigh(0, naive.chance(move.position, move.menu, table_->hands()[hands_[0]], move.choice));
      continue;
    }
    play.offer(move.position);
    naive.find_play(move.position, play);
    const float* by_habit = play.row(move.choice);
    for (std::size_t at = 0; at < hands_.size(); ++at) weigh(at, by_habit[hands_[at]]);
  }
  // A round of a hundred odd moves would otherwise have no chance at all.
  constexpr double kLeastChance = 1e-300;
  return std::accumulate(weights.begin(), weights.end(), kLeastChance);
}

}  // namespace dudo
