#include "train/rollout.hpp"

#include <algorithm>
#include <cmath>
#include <exception>
#include <tuple>
#include <utility>

namespace dudo::train {
namespace {

/// The critic's loss, beside the policy's.
constexpr float kCriticWeight = 0.15F;

void grow(Floats& floats, int rows, int stride) {
  floats.resize(std::max(floats.size(), static_cast<std::size_t>(rows) * stride));
}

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

Seat any_seat_in_play(const Position& position, Random& random) {
  Seat seat = position.opener();
  for (auto turn = random.below(position.players_left()); turn > 0; --turn) {
    seat = position.next_seat(seat);
  }
  return seat;
}

}  // namespace

Game start_game(const TrainingPlan& plan, Random& random) {
  const auto match = static_cast<int>(random.below(plan.matches.size()));
  Game game{.table = Table(plan.matches[match], Random(random.next(), 0)), .match = match};
  if (!plan.opponents.empty())
    game.learner = static_cast<Seat>(random.below(game.table.match().players()));
  return game;
}

RolloutBatch::Round RolloutBatch::seat_players(const UpdateInputs& update, const Game& game,
                                               Random& random) {
  const Position& position = game.table.position();
  Round round{.start = position, .chances = update.equity.chances(game.table, game.learner)};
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
      return &update.naive_players[random.below(update.naive_players.size())];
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

BySeat RolloutBatch::call_payoff(const UpdateInputs& update, const Game& game, int index,
                                 Action call) const {
  Table after = game.table;
  after.apply(call);
  BySeat payoff = update.equity.chances(after, game.learner);
  add(payoff, rounds_[index].chances, -1);
  return payoff;
}

void RolloutBatch::apply(Game& game, const Turn& turn, Action action) {
  turns_.push_back(turn);
  game.table.apply(action);
  if (action.is_claim()) return;
  rounds_[turn.game].over = true;
  rounds_[turn.game].payoff = turn.chosen;
}

void RolloutBatch::play_bot(const UpdateInputs& update, Game& game, int index, Random& random) {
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
    std::throw_with_nested(BotError("the bot " + bot.name() + " failed in training (" +
                                    to_string(view) + "): " + error.what()));
  }
}

void RolloutBatch::play_network(const UpdateInputs& update, Game& game, int decision,
                                Random& random) {
  Decision& made = decisions_[decision];
  const network::Menu& menu = features_[decision].menu();
  const Position& position = game.table.position();
  const BySeat& chances = rounds_[made.game].chances;
  const int stride = update.network.shape.face_stride();
  const float* outputs = &faces_[(made.first_face * stride) + update.network.shape.output.to];

  Turn turn{.game = made.game, .decision = decision};
  made.stake = stake(position, chances, made.seat);
  made.probabilities = menu.probabilities(outputs, stride);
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

void RolloutBatch::write_slopes(const UpdateInputs& update, const Turn& turn,
                                TrainingTotals& totals) {
  const Decision& made = decisions_[turn.decision];
  const network::Features& features = features_[turn.decision];
  const network::Menu& menu = features.menu();
  const int stride = update.network.shape.face_stride();
  const int first = (made.first_face * stride) + update.network.shape.output.to;
  const auto at = [&](int i) {
    return first + (menu.choice(i).row * stride) + menu.choice(i).output;
  };
  for (int row = 0; row < features.faces(); ++row) {
    std::fill_n(&face_slopes_[first + (row * stride)], network::kOutputs, 0.0F);
  }

  const float surprise =
      (rounds_[turn.game].payoff[made.seat] - turn.chosen[made.seat]) / made.stake;
  const float correction = turn.ratio * surprise;
  network::ByChoice worth{};
  float mean = correction;
  float mean_score = 0;
  for (int i = 0; i < menu.size(); ++i) {
    // A choice pays for being likely, and for being likelier than it has lately been.
    const float score = faces_[at(i)];
    worth[i] = made.values[i] - (update.hyper.entropy * score) -
               (update.hyper.kl_penalty * (score - average_faces_[at(i)]));
    mean += made.probabilities[i] * worth[i];
    mean_score += made.probabilities[i] * score;
  }
  // A round that can decide the match counts for more.
  const float weight = std::sqrt(made.stake);
  for (int i = 0; i < menu.size(); ++i) {
    const float chance = made.probabilities[i];
    const float lift = update.hyper.barrier * (1 - (static_cast<float>(menu.size()) * chance));
    face_slopes_[at(i)] = weight * ((chance * (worth[i] - mean)) + lift);
  }
  face_slopes_[at(made.choice)] += weight * correction;
  if (made.critic >= 0) {
    face_slopes_[first + (menu.choice(made.choice).row * stride) + made.critic] =
        weight * kCriticWeight * surprise;
  }
  ++totals.decisions;
  totals.entropy +=
      faces_[at(made.choice)] - mean_score - std::log(made.probabilities[made.choice]);
  totals.critic_error += surprise * surprise;
}

void RolloutBatch::play_round(const UpdateInputs& update, std::span<Game> games, Random& random,
                              Gradients& gradients) {
  const network::Shape& shape = update.network.shape;
  rounds_.clear();
  turns_.clear();
  decisions_.clear();
  features_.clear();
  for (const Game& game : games) rounds_.push_back(seat_players(update, game, random));

  for (int faces = 0;;) {
    const auto first = static_cast<int>(decisions_.size());
    for (int index = 0; index < std::ssize(games); ++index) {
      const Round& round = rounds_[index];
      const Table& table = games[index].table;
      while (!round.over && round.bots[table.player()] != nullptr) {
        play_bot(update, games[index], index, random);
      }
      if (round.over) continue;
      decisions_.push_back({.game = index, .seat = table.player(), .first_face = faces});
      const bool insider = table.player() == round.insider;
      faces += features_.emplace_back(table.view(table.player()), insider).faces();
    }
    const auto end = static_cast<int>(decisions_.size());
    if (first == end) break;
    grow(faces_, faces, shape.face_stride());
    grow(views_, end, shape.view_stride());
    update.network.forward(std::span(features_).subspan(first),
                           {.faces = &faces_[decisions_[first].first_face * shape.face_stride()],
                            .views = &views_[first * shape.view_stride()]});
    for (int decision = first; decision < end; ++decision) {
      play_network(update, games[decisions_[decision].game], decision, random);
    }
  }

  average_faces_.resize(faces_.size());
  average_views_.resize(views_.size());
  if (update.hyper.kl_penalty > 0) {
    update.average.forward(features_, {average_faces_.data(), average_views_.data()});
  }
  face_slopes_.resize(faces_.size());
  view_slopes_.resize(views_.size());
  for (auto turn = turns_.rbegin(); turn != turns_.rend(); ++turn) {
    if (turn->decision >= 0) write_slopes(update, *turn, gradients.totals);
    BySeat payoff = turn->expected;
    add(payoff, rounds_[turn->game].payoff, turn->ratio);
    add(payoff, turn->chosen, -turn->ratio);
    rounds_[turn->game].payoff = payoff;
  }
  if (gradients.deferred != nullptr) {
    gradients.deferred->add(shape, features_, face_slopes_.data());
  } else {
    update.backward.run(features_, {faces_.data(), views_.data()},
                        {face_slopes_.data(), view_slopes_.data()}, gradients.gradient);
  }

  for (int index = 0; index < std::ssize(games); ++index) {
    Game& game = games[index];
    LearnedEquity::learn(rounds_[index].start, game.learner, rounds_[index].payoff,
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
