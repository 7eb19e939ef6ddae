#include "train/range_walk.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "game/odds.hpp"
#include "network/count_sums.hpp"
#include "play/bots/master.hpp"

namespace dudo::train {
namespace {

using network::CountLanes;
using network::HandPlay;
using network::HandTable;

/// The critic's loss, beside the policy's.
constexpr float kRangeCriticWeight = 5;
/// The share of moves that are drawn from a flatter policy, at any seat but the explorer's.
constexpr float kSeldom = 0.06F;
/// So many passes are taken back through the network together, which stay in the cache.
constexpr int kPassesAtOnce = 40;

const HandTable& hands_of(const Position& position, Seat seat) {
  return HandTable::of(position.rules(), position.dice(seat));
}

/// One hand's counts in every lane but a seat's own, which gets nothing.
CountLanes for_all_but(Seat seat, const network::ByOwnCount& counts, int dice) {
  CountLanes lanes;  // NOLINT(*-member-init): only those up to `dice` are read.
  for (int count = 0; count <= dice; ++count) {
    lanes[count].fill(counts[count]);
    lanes[count][seat] = count == 0 ? 1 : 0;
  }
  return lanes;
}

/// The lowest choice on a face also stands for those below its run, which others may claim.
Claim any_claim_of(const network::Menu& menu, int choice, Random& random) {
  Claim claim = menu.action(choice).claim();
  const network::Menu::Offer& offer = menu.offer(claim.face);
  if (choice == offer.first && random.below(3) == 0) {
    claim.quantity += static_cast<int>(random.below(offer.run - offer.lowest));
  }
  return claim;
}

}  // namespace

void RangeWalk::learn(const UpdateInputs& update, int rounds, Random& random,
                      Gradients& gradients) {
  passes_.inputs.truncate(0);
  for (int walked = 1; walked <= rounds; ++walked) {
    walk(update, TrainingRound::draw(update, random), random, gradients);
    if (passes_.inputs.size() < kPassesAtOnce && walked < rounds) continue;
    gradients.add(update, passes_.inputs, passes_.activations, slopes_);
    passes_.inputs.truncate(0);
  }
}

void RangeWalk::walk(const UpdateInputs& update, const TrainingRound& round, Random& random,
                     Gradients& gradients) {
  Position position = round.start;
  payoffs_.emplace(update.network.equity, RoundStart(position));
  belief_.start(position, round.reading);
  for (Seat seat = 0; seat < position.players(); ++seat) {
    if (position.dice(seat) == 0) continue;
    ranges_[seat] = hands_of(position, seat).odds();
    values_[seat].assign(ranges_[seat].size(), 0);
  }

  BySeat change{};  // In the chance to win the match.
  float importance = 1;
  for (;;) {
    if (std::cmp_equal(turns_.size(), position.num_claims())) turns_.emplace_back();
    Turn& turn = turns_[position.num_claims()];
    const HandPlay& expert = find_play(update, round, position, turn);
    const BySeat payoffs = sum_calls(position, turn);
    for (Seat seat = 0; seat < position.players(); ++seat) {
      change[seat] += importance * payoffs[seat] * payoffs_->stake(seat);
    }
    const float exploring = turn.mover == round.explorer ? update.hyper.exploring : kSeldom;
    turn.draw = draw_raise(position, turn, round.learns(turn.mover) ? exploring : 0, random);
    if (turn.draw.choice < 0) break;
    importance *= turn.draw.share / turn.draw.drawn;
    float* range = ranges_[turn.mover].data();
    rescale(range, *turn.play.hands, 1 / narrow(range, turn.play, turn.draw.choice));
    const bool strays = update.plan.opponents.empty() &&
                        (turn.mover == round.explorer || !round.learns(turn.mover));
    const Claim claim = strays ? any_claim_of(turn.play.menu, turn.draw.choice, random)
                               : turn.play.menu.action(turn.draw.choice).claim();
    belief_.observe(position, claim, expert, naive_);
    position.claim(claim);
  }

  slopes_.fit(update.network.policy.shape, passes_.inputs);
  for (int depth = position.num_claims(); depth >= 0; --depth) {
    back_up(update, round, turns_[depth], gradients.totals);
  }
  if (!update.plan.opponents.empty()) {
    const Seat seat = round.explorer;
    const HandTable& hands = hands_of(round.start, seat);
    const float value = hands.product(hands.odds().data(), values_[seat].data());
    ++gradients.totals.matches;
    gradients.totals.gain +=
        value * payoffs_->stake(seat) * static_cast<float>(round.rounds_in_match);
  } else if (round.reading == TableReading{}) {
    update.network.equity.add_gradient(payoffs_->start(), kNoSeat, change,
                                       gradients.equity_gradient);
  }
}

const HandPlay& RangeWalk::find_play(const UpdateInputs& update, const TrainingRound& round,
                                     const Position& position, Turn& turn) {
  const network::TrainedNetwork& network = update.network;
  const Seat mover = turn.mover = position.player();
  const int entry = passes_.inputs.size();
  turn.rules = &position.rules();
  turn.entry = round.learns(mover) ? entry : -1;
  turn.bonuses.clear();
  passes_.describe(position, belief_.seats(), *payoffs_, turn.head, turn.play);
  const bool plays_as_expert = round.learns(mover) && !network.others;
  if (!plays_as_expert) {
    expert_.offer(position);
    passes_.run_aside(network.expert(), turn.head, expert_);
  }

  if (round.learns(mover)) {
    passes_.run(network.policy, turn.head, turn.play);
    // Half by the odds, so that a hand learns what to do where it seldom comes.
    turn.weights = turn.play.hands->odds();
    DUDO_KERNELS(network).add_scaled(turn.weights.data(), ranges_[mover].data(), 1,
                                     turn.play.hands->width());
    if (update.plan.disguise > 0) price_disguise(update, position, turn);
    return plays_as_expert ? turn.play : expert_;
  }
  passes_.inputs.truncate(entry);
  if (round.naive[mover] != nullptr) {
    round.naive[mover]->find_play(position, turn.play);
  } else if (round.opponent != nullptr) {
    ask_opponent(*round.opponent, position, turn.play);
  } else {
    std::copy_n(expert_.chances.begin(), expert_.cells(), turn.play.chances.begin());
    turn.play.normalise(RangeBot::kLeastShareOfBest);
  }
  return expert_;
}

void RangeWalk::ask_opponent(const Bot& bot, const Position& position, HandPlay& play) {
  const std::span hands = play.hands->hands();
  mixes_.resize(hands.size());
  for (ActionMix& mix : mixes_) mix.clear();
  std::fill_n(play.chances.begin(), play.cells(), 0.0F);
  std::size_t hand = 0;
  try {
    bot.probabilities_by_hand(position, kNoPast, hands, mixes_);
    for (; hand < hands.size(); ++hand) {
      checked_sum(mixes_[hand]);
      for (const auto& [action, probability] : mixes_[hand]) {
        if (!position.is_legal(action)) position.refuse(action);
        play.chances[play.start_of(play.menu.nearest(action)) + hand] +=
            static_cast<float>(probability);
      }
    }
  } catch (const std::exception& error) {
    const auto unanswered = std::ranges::find_if(mixes_, &ActionMix::empty);
    if (unanswered != mixes_.end()) hand = unanswered - mixes_.begin();
    blame(bot, {position, position.player(), hands[hand]}, error);
  }
}

/// A choice earns the evidence that it gives of being naive. That is worth less once the table
/// leans already, and nothing when no round is left in which to strike.
void RangeWalk::price_disguise(const UpdateInputs& update, const Position& position, Turn& turn) {
  const SeatReading& reading = belief_.reading()[turn.mover];
  const float rounds_left = std::min(1.0F, static_cast<float>(position.total_dice() - 2) / 4);
  const float price =
      static_cast<float>(update.plan.disguise) * rounds_left * (1 - (0.6F * reading.lean));
  static const Habits unread = KindOdds().habits();
  naive_.offer(position);
  NaivePlayer(reading.lean > 0 ? reading.habits : unread).find_play(position, naive_);
  turn.bonuses.assign(naive_.cells(), 0);
  DUDO_KERNELS(hand_play).add_log_ratio(turn.bonuses.data(), naive_.row(0), expert_.row(0), 0.01F,
                                        price, static_cast<int>(naive_.cells()));
}

BySeat RangeWalk::sum_calls(const Position& position, Turn& turn) {
  const network::Menu& menu = turn.play.menu;
  turn.called = {};
  if (!position.may_challenge()) return {};

  // Each seat has a lane, with the count among all the other seats.
  const Seat mover = turn.mover;
  const int row = menu.claimed_row();
  std::array<network::ByOwnCount, kMaxPlayers> counts{};
  network::CountSums waiting;
  int most_dice = position.dice(mover);
  for (Seat seat = position.next_seat(mover); seat != mover; seat = position.next_seat(seat)) {
    hands_of(position, seat).sum_by_count(ranges_[seat].data(), 1, row, counts[seat].data(), 0);
    waiting.add(for_all_but(seat, counts[seat], position.dice(seat)), position.dice(seat));
    most_dice = std::max(most_dice, position.dice(seat));
  }

  BySeat expected{};
  for (int call = menu.raises(); call < menu.size(); ++call) {
    by_choice_ = ranges_[mover];
    DUDO_KERNELS(hand_play).multiply(by_choice_.data(), turn.play.row(call), 0,
                                     turn.play.hands->width());
    turn.play.hands->sum_by_count(by_choice_.data(), 1, row, counts[mover].data(), 0);
    network::CountSums others = waiting;
    others.add(for_all_but(mover, counts[mover], position.dice(mover)), position.dice(mover));

    CountLanes values{};
    for (int total = 0; total <= position.total_dice(); ++total) {
      const BySeat payoffs =
          payoffs_->of(mover, total - position.last_claim().quantity, menu.action(call).is_calza());
      for (int held = std::max(0, total - others.most()); held <= std::min(total, most_dice);
           ++held) {
        const network::Lanes& odds = others.exactly(total - held);
        for (std::size_t lane = 0; lane < odds.size(); ++lane) {
          values[held][lane] += odds[lane] * payoffs[lane];
        }
      }
    }
    for (int held = 0; held <= most_dice; ++held) {
      turn.calls[call - menu.raises()][held] = values[held][mover];
      for (Seat seat = 0; seat < position.players(); ++seat) {
        turn.called[held][seat] += values[held][seat];
        expected[seat] += counts[seat][held] * values[held][seat];
      }
    }
  }
  return expected;
}

RangeWalk::Draw RangeWalk::draw_raise(const Position& position, const Turn& turn, float exploring,
                                      Random& random) const {
  const network::Menu& menu = turn.play.menu;
  network::ByChoice shares{};
  turn.play.hands->products(ranges_[turn.mover].data(), turn.play.row(0), menu.raises(),
                            shares.data());
  float raising = 0;
  for (const float share : std::span(shares).first(menu.raises())) raising += share;
  const float going_on = std::min(1.0F, (2 * raising) + 0.03F);
  if (raising < 1e-9F || random.unit() >= going_on) return {};

  network::ByChoice flatter{};
  float all_flatter = 0;
  for (int raise = 0; raise < menu.raises(); ++raise) {
    const auto [quantity, face] = menu.action(raise).claim();
    const double plausible =
        Odds::of(position.rules(), face).at_least(quantity - 1, position.total_dice());
    all_flatter += flatter[raise] =
        std::sqrt(shares[raise] / raising) + 0.01F + (0.05F * static_cast<float>(plausible));
  }
  Draw draw;
  auto ticket = static_cast<float>(random.unit());
  for (int raise = 0; raise < menu.raises() && ticket >= 0; ++raise) {
    const float chance =
        ((1 - exploring) * shares[raise] / raising) + (exploring * flatter[raise] / all_flatter);
    if (chance == 0) continue;
    ticket -= chance;
    draw = {.choice = raise, .share = shares[raise], .drawn = chance * going_on};
  }
  return draw;
}

void RangeWalk::back_up(const UpdateInputs& update, const TrainingRound& round, Turn& turn,
                        TrainingTotals& totals) {
  const Position& start = round.start;
  for (Seat seat = 0; seat < start.players(); ++seat) {
    if (seat == turn.mover || !round.learns(seat)) continue;
    kernels::Terms called{};
    for (int held = 0; held < kernels::kCountTerms; ++held)
      called.by_count[held] = turn.called[held][seat];
    HandTable::of(*turn.rules, start.dice(seat))
        .add_lookups({&called, 1}, std::max(turn.play.menu.claimed_row(), 0),
                     turn.draw.share / turn.draw.drawn, values_[seat].data());
  }
  if (turn.entry >= 0) write_slopes(update, start.players_left(), turn, totals);
}

void RangeWalk::write_slopes(const UpdateInputs& update, int players, Turn& turn,
                             TrainingTotals& totals) {
  const network::Shape& shape = update.network.policy.shape;
  const network::RangeHead::Outputs outputs = passes_.outputs(shape, turn.entry);
  const HandPlay& play = turn.play;
  const int width = play.hands->width();
  const int drawn = turn.draw.choice;
  float* hand_values = values_[turn.mover].data();
  if (by_choice_.size() < play.cells()) by_choice_.resize(play.cells());
  surprises_.resize(width);

  turn.head.find_values(outputs, play, turn.calls, by_choice_.data());
  if (!turn.bonuses.empty()) {
    const auto add_scaled = DUDO_KERNELS(network).add_scaled;
    add_scaled(by_choice_.data(), turn.bonuses.data(), 1, static_cast<int>(play.cells()));
    if (drawn >= 0) add_scaled(hand_values, &turn.bonuses[play.start_of(drawn)], 1, width);
  }
  // More players move less often each, so they need less mixing to keep their secrets.
  const float entropy = update.hyper.entropy * (players <= 3 ? 1.5F : (players == 4 ? 1 : 0.7F));
  DUDO_KERNELS(hand_play).policy_gradient({.chances = play.row(0),
                                           .scores = turn.head.scores(),
                                           .values = by_choice_.data(),
                                           .choices = play.menu.size(),
                                           .width = width,
                                           .weights = turn.weights.data(),
                                           .drawn = drawn,
                                           .drawn_chance = turn.draw.drawn,
                                           .hand_values = hand_values,
                                           .surprises = surprises_.data(),
                                           .entropy = entropy,
                                           .barrier = update.hyper.barrier});
  Floats& value_slopes = turn.weights;
  DUDO_KERNELS(hand_play).multiply(value_slopes.data(), surprises_.data(), 0, width);
  totals.critic_error += play.hands->product(value_slopes.data(), surprises_.data()) / 2;
  for (float& slope : value_slopes) slope *= kRangeCriticWeight;
  turn.head.pass_back(outputs, play, by_choice_.data(), drawn, value_slopes.data(),
                      &slopes_.faces[shape.outputs_of(passes_.inputs[turn.entry])]);

  // The entropy is only reported, so one hand in turn is enough.
  const std::size_t hand = totals.decisions++ % play.hands->hands().size();
  for (int choice = 0; choice < play.menu.size(); ++choice) {
    const float chance = play.row(choice)[hand];
    if (chance > 1e-3F) totals.entropy -= chance * std::log(chance);
  }
}

}  // namespace dudo::train
