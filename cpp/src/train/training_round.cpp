#include "train/training_round.hpp"

#include <algorithm>
#include <optional>

#include "dudo/game/table.hpp"
#include "play/bots/master.hpp"

namespace dudo::train {
namespace {

constexpr int kNaiveOpponents = 512;

/// Ends a round about as real play would: on a claim near the expected count, at any seat.
void end_round_by_chance(Table& table, Random& random) {
  const Position& position = table.position();
  for (auto claims = random.below(position.players_left()); claims > 0; --claims) {
    int rung = position.last_rung() + 1;
    while (rung < position.end_rung() && !position.may_claim(rung)) ++rung;
    if (rung < position.end_rung()) table.apply(position.ladder().claim(rung));
  }
  const Face face = face_of(1 + static_cast<int>(random.below(position.rules().faces)));
  const double expected = position.total_dice() * position.rules().chance_to_count(face);
  const Claim claim{.quantity = 1 + static_cast<int>(expected), .face = face};
  if (position.is_legal(claim)) table.apply(claim);
  if (position.may_challenge()) table.apply(Action::challenge());
}

/// Rounds of few dice decide a match. Those of two players count less, as every match ends in some.
unsigned endgame_weight(const Position& position) {
  const unsigned dice = std::max(position.total_dice(), 5);
  return (position.players_left() == 2 ? 40'000 : 100'000) / (dice * dice);
}

/// A round of a match: each as likely as any other, or else by its `endgame_weight`.
std::optional<TrainingRound> any_round(const Match& match, bool endgame, Random& random) {
  Table table(match, Random(random.next(), 0));
  table.keep_no_past();
  std::optional<Position> drawn;
  int rounds = 0;
  unsigned weights = 0;
  while (!table.over()) {
    if (network::HandTable::lists(table.position())) {
      const unsigned weight = endgame ? endgame_weight(table.position()) : 1;
      if (random.below(weights += weight) < weight) drawn = table.position();
      ++rounds;
    }
    const int played = table.rounds_played();
    while (table.rounds_played() == played) end_round_by_chance(table, random);
  }
  if (!drawn) return std::nullopt;
  return TrainingRound{.start = *drawn, .rounds_in_match = rounds};
}

/// Evidence soon runs high, so that is where most leans are.
float any_lean(Random& random) {
  return SeatReading::kMostLean * std::min(1.0F, static_cast<float>(0.05 + (2 * random.unit())));
}

}  // namespace

std::vector<NaiveOpponent> naive_opponents(std::span<const Match> matches, Random random) {
  std::vector<NaiveOpponent> opponents;
  ActionMix mix;
  while (opponents.size() < kNaiveOpponents) {
    const NaivePlayer player(Habits::draw(random));
    KindOdds odds;
    Table table(matches[random.below(matches.size())], Random(random.next(), 0));
    table.keep_no_past();
    for (auto moves = 2 + random.below(14); moves > 0 && !table.over(); --moves) {
      const View view = table.view(table.player());
      const network::Menu menu(view.position());
      const Action action = player.act(view, random, mix);
      odds.observe(view.position(), menu, view.hand(), menu.nearest(action), 0);
      table.apply(action);
    }
    opponents.push_back({.player = player, .as_read = odds.habits()});
  }
  return opponents;
}

TrainingRound TrainingRound::draw(const UpdateInputs& update, Random& random) {
  const TrainingPlan& plan = update.plan;
  std::size_t match = 0;
  std::optional<TrainingRound> drawn;
  const bool endgame = update.hyper.endgame_share > 0 && random.unit() < update.hyper.endgame_share;
  while (!drawn) {
    match = random.below(plan.matches.size());
    drawn = any_round(plan.matches[match], endgame, random);
  }
  TrainingRound& round = *drawn;
  const auto any_naive = [&] {
    return &update.naive_players[random.below(update.naive_players.size())];
  };
  round.explorer = any_seat_in_play(round.start, random);
  round.learners = seat_bit(round.explorer);
  const auto misread_explorer = [&](double chance) {
    if (random.unit() >= chance) return;
    round.reading[round.explorer] = {.lean = any_lean(random), .habits = any_naive()->as_read};
  };

  if (!plan.opponents.empty()) {
    round.opponent = plan.opponents[match].get();
    if (!update.opponent_is_expert) return round;
    if (round.opponent->reads_past()) misread_explorer(plan.disguise > 0 ? 0.7 : 0.05);
    round.opponent = dynamic_cast<const RangeBot&>(*round.opponent)
                         .solution_for(round.start, round.reading[round.explorer]);
    return round;
  }
  round.learners = round.start.seats_in();
  if (random.unit() >= update.hyper.naive_share) return round;
  misread_explorer(0.2);
  // Some tables are all read as naive, and some are all of one kind.
  const double share = 0.4 + random.unit();
  const NaiveOpponent* alike = random.below(2) == 0 ? any_naive() : nullptr;
  for (Seat seat = round.start.next_seat(round.explorer); seat != round.explorer;
       seat = round.start.next_seat(seat)) {
    if (random.unit() >= share) continue;
    const NaiveOpponent* naive = alike != nullptr ? alike : any_naive();
    round.reading[seat] = {.lean = any_lean(random), .habits = naive->as_read};
    if (random.unit() >= round.reading[seat].lean) continue;
    round.naive[seat] = &naive->player;
    round.learners &= ~seat_bit(seat);
  }
  return round;
}

}  // namespace dudo::train
