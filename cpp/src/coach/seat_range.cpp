#include "coach/seat_range.hpp"

#include <algorithm>
#include <numeric>

#include "coach/solved_rounds.hpp"
#include "kernels/network.hpp"

namespace dudo::coach {
namespace {

constexpr int kSampledHands = 2048;

std::size_t padded_width(std::size_t hands) {
  return (hands + kernels::kHandBlock - 1) / kernels::kHandBlock * kernels::kHandBlock;
}

}  // namespace

CountOdds convolved(const CountOdds& left, const CountOdds& right) {
  CountOdds together(left.size() + right.size() - 1);
  for (std::size_t count = 0; count < left.size(); ++count) {
    for (std::size_t more = 0; more < right.size(); ++more) {
      together[count + more] += left[count] * right[more];
    }
  }
  return together;
}

float sum_of(const Floats& row) {
  std::array<float, kernels::kHandBlock> lanes{};
  for (std::size_t first = 0; first < row.size(); first += lanes.size()) {
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) lanes[lane] += row[first + lane];
  }
  return std::accumulate(lanes.begin(), lanes.end(), 0.0F);
}

void SeatRange::normalise() {
  // This also keeps every weight far from the denormal numbers, which are slow.
  constexpr float kLeastWeight = 1e-12F;
  float total = 0;
  for (const KindRange& range : kinds) total += sum_of(range.weights);
  std::erase_if(kinds,
                [&](const KindRange& range) { return sum_of(range.weights) < 1e-8F * total; });
  weights.assign(kinds.front().weights.size(), 0);
  const float scale = 1 / total;
  for (KindRange& range : kinds) {
    for (float& weight : range.weights) weight = weight * scale < kLeastWeight ? 0 : weight * scale;
    DUDO_KERNELS(network).add_scaled(weights.data(), range.weights.data(), 1,
                                     static_cast<int>(weights.size()));
  }
}

CountOdds SeatRange::counts(const Floats& row, const Rules& rules, Face face) const {
  CountOdds odds(hands->front().size() + 1);
  for (std::size_t hand = 0; hand < hands->size(); ++hand) {
    odds[(*hands)[hand].count(rules, face)] += row[hand];
  }
  return odds;
}

SeatRange unread_range(const Position& position, Seat seat, Kind kind) {
  const Rules& rules = position.match_rules();
  const int dice = position.dice(seat);
  double different = 1;
  for (int die = 1; die <= dice; ++die) different = different * (rules.faces - 1 + die) / die;
  std::vector<Hand> hands;
  Floats odds;
  if (network::HandTable::lists(rules.faces, dice)) {
    const network::HandTable& table = network::HandTable::of(rules, dice);
    hands.assign(table.hands().begin(), table.hands().end());
    odds = table.odds();
  } else if (different <= kMaxCfrHands) {  // As in every round that can be solved.
    const Hands all(rules, dice);
    for (int hand = 0; hand < all.size(); ++hand) {
      hands.emplace_back(rules, all.hand(hand));
      odds.push_back(static_cast<float>(all.probabilities()[hand]));
    }
  } else {
    // A sample of its own, so that the seats' errors do not add up, whatever their numbers are.
    int turn = 0;
    for (Seat each = position.opener(); each != seat; each = position.next_seat(each)) ++turn;
    Random random(0, turn);
    while (hands.size() < kSampledHands) hands.push_back(Hand::roll(dice, rules.faces, random));
    odds.assign(kSampledHands, 1.0F / kSampledHands);
  }
  odds.resize(padded_width(hands.size()));
  return {.hands = std::make_shared<const std::vector<Hand>>(std::move(hands)),
          .kinds = {{kind, odds}},
          .weights = odds};
}

const float* KindPlay::row_of(Action action) const {
  return by_menu_ ? row(play_.menu.nearest(action)) : exact_row_of(action);
}

const float* KindPlay::exact_row_of(Action action) const {
  const auto found = std::ranges::find(actions_, action);
  return found == actions_.end() ? nullptr : row(found - actions_.begin());
}

void KindPlay::shares(const Floats& weights, std::vector<float>& shares) const {
  shares.resize(actions_.size());
  DUDO_KERNELS(hand_play).row_products({.out = shares.data(),
                                        .left = weights.data(),
                                        .right = play_.chances.data(),
                                        .right_rows = static_cast<int>(actions_.size()),
                                        .right_stride = static_cast<int>(width_),
                                        .width = static_cast<int>(width_)});
}

void KindPlay::list_menu() {
  by_menu_ = true;
  for (int choice = 0; choice < play_.menu.size(); ++choice) {
    actions_.push_back(play_.menu.action(choice));
  }
}

float* KindPlay::row_to_write(Action action) {
  const std::size_t index = std::ranges::find(actions_, action) - actions_.begin();
  if (index == actions_.size()) {
    actions_.push_back(action);
    play_.chances.resize(std::max(play_.chances.size(), actions_.size() * width_));
    std::fill_n(&play_.chances[index * width_], width_, 0.0F);
  }
  return &play_.chances[index * width_];
}

void Players::find(const Position& position, std::span<const Hand> hands, const KindRange& range,
                   KindPlay& play, float least) {
  play.actions_.clear();
  play.width_ = range.weights.size();
  play.by_menu_ = false;
  if (const auto* const* bot = std::get_if<const Bot*>(&range.kind)) {
    ask(**bot, position, hands, range.weights, play);
  } else if (const auto* const* strategy = std::get_if<const Strategy*>(&range.kind)) {
    look_up(**strategy, position, play);
  } else if (const auto* const* naive = std::get_if<const NaivePlayer*>(&range.kind)) {
    play.play_.offer(position);
    (*naive)->find_play(position, play.play_);
    play.list_menu();
  } else {
    const network::HandPlay& expert = round_->at(position, reading_).expert;
    play.play_.offer(position);
    std::copy_n(expert.chances.begin(), expert.cells(), play.play_.chances.begin());
    if (least > 0) play.play_.normalise(least);
    play.list_menu();
  }
}

void Players::look_up(const Strategy& strategy, const Position& position, KindPlay& play) {
  const auto tree = strategy.explicit_tree(player_after(position.num_claims()));
  const NodeId node = tree->find(history_in(strategy.round(), position));
  Floats unclaimed(play.width_, 1);
  if (node != kNoNode) {
    for (const NodeId child : tree->children(node)) {
      float* row = play.row_to_write(strategy.round().action(tree->rung[child]));
      for (const auto entry : tree->entries(child)) {
        const std::uint32_t hand = tree->hand[entry];
        unclaimed[hand] -= row[hand] = static_cast<float>(tree->probability[entry]);
      }
    }
  }
  if (!position.may_challenge()) return;
  std::ranges::transform(unclaimed, play.row_to_write(Action::challenge()),
                         [](float left) { return left < 1e-6F ? 0 : left; });
}

void Players::ask(const Bot& bot, const Position& position, std::span<const Hand> hands,
                  const Floats& weights, KindPlay& play) const {
  std::vector<Hand> asked;
  std::vector<std::size_t> places;
  for (std::size_t hand = 0; hand < hands.size(); ++hand) {
    if (weights[hand] == 0) continue;
    asked.push_back(hands[hand]);
    places.push_back(hand);
  }
  std::vector<ActionMix> mixes(asked.size());
  bot.probabilities_by_hand(position, past_, asked, mixes);
  for (std::size_t row = 0; row < asked.size(); ++row) {
    checked_sum(mixes[row]);
    for (const auto& [action, probability] : mixes[row]) {
      if (!position.is_legal(action)) position.refuse(action);
      play.row_to_write(action)[places[row]] += static_cast<float>(probability);
    }
  }
}

}  // namespace dudo::coach
