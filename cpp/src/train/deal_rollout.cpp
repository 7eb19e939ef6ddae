#include "train/deal_rollout.hpp"

#include <algorithm>
#include <cmath>
#include <exception>
#include <tuple>
#include <utility>

#include "equity/round_payoffs.hpp"
#include "network/deal_features.hpp"

namespace dudo::train {
namespace {

/// The critic's loss, beside the policy's.
constexpr float kCriticWeight = 0.15F;

void add(BySeat& to, const BySeat& from, float scale) {
  for (std::size_t seat = 0; seat < to.size(); ++seat) to[seat] += scale * from[seat];
}

/// Every seat's payoff if one gains `amount`, and the others pay in proportion to their chances.
BySeat at_others_cost(const BySeat& chances, Seat seat, float amount) {
  BySeat payoff{};
  add(payoff, chances, -amount / std::max(1 - chances[seat], 1e-6F));
  payoff[seat] = amount;
  return payoff;
}

/// Draws a choice, and gives its chance under the policy over its chance to be drawn.
std::pair<int, float> explore(const network::ByChoice& probabilities, int size, float exploring,
                              Random& random) {
  network::ByChoice flatter{};
  float sum = 0;
  for (int i = 0; i < size; ++i) sum += flatter[i] = std::sqrt(probabilities[i]) + 0.003F;
  const float scale = exploring / sum;
  auto draw = static_cast<float>(random.unit());
  for (int i = 0;; ++i) {
    const float chance = ((1 - exploring) * probabilities[i]) + (scale * flatter[i]);
    draw -= chance;
    if (draw < 0 || i + 1 == size) return {i, probabilities[i] / chance};
  }
}

}  // namespace

DealRollout::Round DealRollout::seat_players(const UpdateInputs& update, const Game& game,
                                             Random& random) {
  const Position& position = game.table.position();
  const RoundStart start(position);
  Round round{.start = start, .chances = update.network.equity.estimates(start, game.learner)};
  if (game.learner != kNoSeat) {
    round.bots.fill(update.plan.opponents[game.match].get());
    round.bots[game.learner] = nullptr;
    return round;
  }
  if (position.players_left() == 2) return round;
  if (random.unit() < update.hyper.naive_share) {
    // Some tables are all naive players, and some are all of one kind.
    const double share = std::min(1.0, 0.5 + random.unit());
    const bool alike = random.below(2) == 0;
    const auto draw = [&] {
      return &update.naive_players[random.below(update.naive_players.size())].player;
    };
    const Bot* usual = draw();
    for (Seat seat = 0; seat < position.players(); ++seat) {
      if (random.unit() < share) round.bots[seat] = alike ? usual : draw();
    }
    round.bots[any_seat_in_play(position, random)] = nullptr;
  } else {
    // It need not allow for naive players, so it learns to punish what the others risk for them.
    round.insider = any_seat_in_play(position, random);
  }
  return round;
}

BySeat DealRollout::call_payoff(const UpdateInputs& update, const Game& game, int index,
                                Action call) const {
  Table after = game.table;
  after.keep_no_past();
  after.apply(call);
  BySeat payoff = update.network.equity.estimates(RoundStart(after.position()), game.learner);
  add(payoff, rounds_[index].chances, -1);
  return payoff;
}

void DealRollout::apply(Game& game, const Turn& turn, Action action) {
  turns_.push_back(turn);
  game.apply(action);
  if (action.is_claim()) return;
  rounds_[turn.game].over = true;
  rounds_[turn.game].payoff = turn.chosen;
}

void DealRollout::play_bot(const UpdateInputs& update, Game& game, int index, Random& random) {
  const View view = game.table.view(game.table.player());
  const Bot& bot = *rounds_[index].bots[view.seat()];
  try {
    mix_.clear();
    bot.probabilities(view, mix_);
    const Action action = sample(mix_, random);
    Turn turn{.game = index, .decision = -1};
    for (const auto& [call, probability] : mix_) {
      if (call.is_claim() || probability == 0) continue;
      const BySeat payoff = call_payoff(update, game, index, call);
      add(turn.expected, payoff, static_cast<float>(probability));
      if (call == action) turn.chosen = payoff;
    }
    apply(game, turn, action);
  } catch (const std::exception& error) {
    blame(bot, view, error);
  }
}

void DealRollout::play_network(const UpdateInputs& update, Game& game, int decision,
                               Random& random) {
  Decision& made = decisions_[decision];
  const network::Menu& menu = made.menu;
  const Position& position = game.table.position();
  const BySeat& chances = rounds_[made.game].chances;
  const int stride = update.network.policy.shape.face_stride();
  const float* outputs =
      &activations_.faces[update.network.policy.shape.outputs_of(inputs_[decision])];

  Turn turn{.game = made.game, .decision = decision};
  made.stake = rough_stake(rounds_[made.game].start, chances, made.seat);
  made.probabilities = network::deal_probabilities(menu, outputs, stride);
  std::tie(made.choice, turn.ratio) =
      explore(made.probabilities, menu.size(), update.hyper.exploring, random);

  std::array<int, kMaxFaces> counts{};
  for (Seat seat = 0; seat < position.players(); ++seat) {
    for (int row = 0; row < position.rules().faces; ++row) {
      counts[row] += game.table.hand(seat).count(position.rules(), face_of(row + 1));
    }
  }
  float claims_value = 0;
  for (int i = 0; i < menu.size(); ++i) {
    const Action action = menu.action(i);
    if (action.is_claim()) {
      const auto [row, score] = menu.choice(i);
      const int critic = score + network::value_offset(action.claim(), counts[row]);
      made.values[i] = outputs[(row * stride) + critic];
      claims_value += made.probabilities[i] * made.values[i];
      if (i != made.choice) continue;
      made.critic = critic;
      turn.chosen = at_others_cost(chances, made.seat, made.values[i] * made.stake);
    } else {
      const BySeat payoff = call_payoff(update, game, made.game, action);
      made.values[i] = payoff[made.seat] / made.stake;
      add(turn.expected, payoff, made.probabilities[i]);
      if (i == made.choice) turn.chosen = payoff;
    }
  }
  add(turn.expected, at_others_cost(chances, made.seat, claims_value * made.stake), 1);
  apply(game, turn, menu.action(made.choice));
}

void DealRollout::write_slopes(const UpdateInputs& update, const Turn& turn,
                               TrainingTotals& totals) {
  const Decision& made = decisions_[turn.decision];
  const network::Menu& menu = made.menu;
  const int stride = update.network.policy.shape.face_stride();
  const std::size_t first = update.network.policy.shape.outputs_of(inputs_[turn.decision]);
  const auto at = [&](int i) { return first + network::score_output(menu.choice(i), stride); };
  for (int row = 0; row < inputs_[turn.decision].faces; ++row) {
    std::fill_n(&slopes_.faces[first + (row * stride)], network::kDealOutputs, 0.0F);
  }

  const float surprise =
      (rounds_[turn.game].payoff[made.seat] - turn.chosen[made.seat]) / made.stake;
  const float correction = turn.ratio * surprise;
  network::ByChoice worth{};
  float mean = correction;
  float mean_score = 0;
  for (int i = 0; i < menu.size(); ++i) {
    // A choice pays for being likely, and for being likelier than it has lately been.
    const float score = activations_.faces[at(i)];
    worth[i] = made.values[i] - (update.hyper.entropy * score) -
               (update.hyper.kl_penalty * (score - of_average_.faces[at(i)]));
    mean += made.probabilities[i] * worth[i];
    mean_score += made.probabilities[i] * score;
  }
  // A round that can decide the match counts for more.
  const float weight = std::sqrt(made.stake);
  for (int i = 0; i < menu.size(); ++i) {
    const float chance = made.probabilities[i];
    const float lift = update.hyper.barrier * (1 - (static_cast<float>(menu.size()) * chance));
    slopes_.faces[at(i)] = weight * ((chance * (worth[i] - mean)) + lift);
  }
  slopes_.faces[at(made.choice)] += weight * correction;
  if (made.critic >= 0) {
    slopes_.faces[first + (menu.choice(made.choice).row * stride) + made.critic] =
        weight * kCriticWeight * surprise;
  }
  ++totals.decisions;
  totals.entropy +=
      activations_.faces[at(made.choice)] - mean_score - std::log(made.probabilities[made.choice]);
  totals.critic_error += surprise * surprise;
}

void DealRollout::play_round(const UpdateInputs& update, std::span<Game> games, Random& random,
                             Gradients& gradients) {
  const network::Shape& shape = update.network.policy.shape;
  rounds_.clear();
  turns_.clear();
  decisions_.clear();
  inputs_.truncate(0);
  for (const Game& game : games) rounds_.push_back(seat_players(update, game, random));

  for (;;) {
    const int first = inputs_.size();
    for (int index = 0; index < std::ssize(games); ++index) {
      const Round& round = rounds_[index];
      const Table& table = games[index].table;
      while (!round.over && round.bots[table.player()] != nullptr) {
        play_bot(update, games[index], index, random);
      }
      if (round.over) continue;
      const View view = table.view(table.player());
      decisions_.push_back({.game = index, .seat = view.seat(), .menu = network::Menu(view)});
      network::describe_deal(view, decisions_.back().menu, view.seat() == round.insider, inputs_);
    }
    if (first == inputs_.size()) break;
    update.network.policy.forward(inputs_, activations_, first);
    for (int decision = first; decision < inputs_.size(); ++decision) {
      play_network(update, games[decisions_[decision].game], decision, random);
    }
  }

  of_average_.fit(shape, inputs_);
  if (update.hyper.kl_penalty > 0) update.average.forward(inputs_, of_average_);
  slopes_.fit(shape, inputs_);
  for (auto turn = turns_.rbegin(); turn != turns_.rend(); ++turn) {
    if (turn->decision >= 0) write_slopes(update, *turn, gradients.totals);
    BySeat payoff = turn->expected;
    add(payoff, rounds_[turn->game].payoff, turn->ratio);
    add(payoff, turn->chosen, -turn->ratio);
    rounds_[turn->game].payoff = payoff;
  }
  gradients.add(update, inputs_, activations_, slopes_);

  for (int index = 0; index < std::ssize(games); ++index) {
    Game& game = games[index];
    update.network.equity.add_gradient(rounds_[index].start, game.learner, rounds_[index].payoff,
                                       gradients.equity_gradient);
    const bool knocked_out =
        game.learner != kNoSeat && game.table.position().dice(game.learner) == 0;
    if (!game.table.over() && !knocked_out) continue;
    ++gradients.totals.matches;
    if (game.learner != kNoSeat) {
      const double fair_share = 1.0 / game.table.match().players();
      gradients.totals.gain += (game.table.winner() == game.learner ? 1 : 0) - fair_share;
    }
    game = start_game(update.plan, random);
  }
}

}  // namespace dudo::train
