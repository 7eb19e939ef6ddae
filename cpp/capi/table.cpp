#include <algorithm>

#include "objects.hpp"

using namespace dudo;
using namespace dudo::capi;

namespace {

const Table& state_of(const dudo_table* table) { return checked(table).play.table(); }

Seat seat_at(const dudo_table* table, int seat) { return checked(table).game.seat(seat); }

/// A stream apart from the dice.
Random choices_of(std::uint64_t seed) { return {seed, ~std::uint64_t{0}}; }

const FinishedRound& finished(const dudo_table* table, int round) {
  const Past& past = state_of(table).past();
  if (past.empty()) throw InputError("no round has been finished yet");
  return *past.rounds()[in_range("round", round, 0, past.size() - 1)];
}

void write_hand(Hand hand, int* faces, int size) {
  std::ranges::transform(hand.faces(), output("faces", faces, size, hand.size()).begin(), number);
}

void write_claims(const dudo_table* table, const Position& position, int* actions, int size) {
  auto next = output("actions", actions, size, position.num_claims()).begin();
  position.for_each_claim([&](Seat, Claim claim) { *next++ = table->game.id(claim); });
}

}  // namespace

dudo_status dudo_table_new(const dudo_game* game, uint64_t seed, dudo_table** table) {
  return hand_over(table, [&] {
    return dudo_table{.game = checked(game),
                      .observer = std::make_shared<Observer>(game->match),
                      .play = GameTable(Table(game->match, Random(seed, 0)), game->lone_round),
                      .choices = choices_of(seed)};
  });
}

dudo_status dudo_table_copy(const dudo_table* table, dudo_table** copy) {
  return hand_over(copy, [&] { return checked(table); });
}

dudo_status dudo_table_resample(const dudo_table* table, int seat, uint64_t seed,
                                dudo_table** copy) {
  return hand_over(copy, [&] {
    dudo_table twin = checked(table);
    twin.choices = choices_of(twin.play.resample(seat_at(table, seat), seed));
    return twin;
  });
}

void dudo_table_free(dudo_table* table) { destroy(table); }

dudo_status dudo_table_describe(const dudo_table* table, dudo_table_info* info) {
  return guarded([&] {
    const Table& state = state_of(table);
    const Position& position = state.position();
    const bool opened = position.num_claims() > 0;
    required(info, "info") = {
        .over = table->play.over() ? 1 : 0,
        .winner = state.winner(),
        .rounds_played = state.past().size(),
        .palifico = position.palifico() ? 1 : 0,
        .opener = position.opener(),
        .player = table->play.over() ? DUDO_NONE : state.player(),
        .claimant = position.claimant(),
        .last_claim = opened ? table->game.id(position.last_claim()) : DUDO_NONE,
        .num_claims = position.num_claims(),
        .dice = {},
        .places = {}};
    for (Seat seat = 0; seat < position.players(); ++seat) {
      info->dice[seat] = position.dice(seat);
      info->places[seat] = state.place(seat);
    }
  });
}

dudo_status dudo_table_hand(const dudo_table* table, int seat, int* faces, int size) {
  return guarded([&] { write_hand(state_of(table).hand(seat_at(table, seat)), faces, size); });
}

dudo_status dudo_table_claims(const dudo_table* table, int* actions, int size) {
  return guarded([&] { write_claims(table, state_of(table).position(), actions, size); });
}

dudo_status dudo_table_legal(const dudo_table* table, uint8_t* mask, int size) {
  return guarded([&] {
    const std::span row = output("mask", mask, size, checked(table).game.num_actions);
    std::ranges::fill(row, 0);
    for (const Action action : table->play.legal_actions()) {
      row[table->game.id(action)] = 1;
    }
  });
}

dudo_status dudo_table_observe(const dudo_table* table, int seat, uint8_t* observation, int size) {
  return guarded([&] {
    const View view = state_of(table).view(seat_at(table, seat));
    const std::span row = output("observation", observation, size, table->observer->layout().size);
    std::ranges::fill(row, 0);
    table->observer->write_observation(view, row.data());
  });
}

dudo_status dudo_table_index(const dudo_table* table, int64_t* index) {
  return guarded([&] {
    const WideIndex found = checked(table).play.infoset_index();
    table->game.index().check_fits();
    required(index, "index") = static_cast<std::int64_t>(found[0]);
  });
}

dudo_status dudo_table_payoffs(const dudo_table* table, double* payoffs, int size) {
  return guarded([&] {
    const std::span row = output("payoffs", payoffs, size, checked(table).game.match.players());
    for (Seat seat = 0; seat < std::ssize(row); ++seat) row[seat] = table->play.payoff(seat);
  });
}

dudo_status dudo_table_past(const dudo_table* table, int round, dudo_round_result* result) {
  return guarded([&] {
    const FinishedRound& done = finished(table, round);
    const Position& position = done.position;
    required(result, "result") = {.palifico = position.palifico() ? 1 : 0,
                                  .opener = position.opener(),
                                  .num_claims = position.num_claims(),
                                  .claimant = position.claimant(),
                                  .call = table->game.id(done.call),
                                  .caller = done.caller,
                                  .caller_right = done.caller_right ? 1 : 0,
                                  .count = done.count.value_or(DUDO_NONE),
                                  .dice = {},
                                  .dice_change = {}};
    for (Seat seat = 0; seat < position.players(); ++seat) result->dice[seat] = position.dice(seat);
    std::ranges::copy(done.dice_change, std::begin(result->dice_change));
  });
}

dudo_status dudo_table_past_hand(const dudo_table* table, int round, int seat, int* faces,
                                 int size) {
  return guarded(
      [&] { write_hand(finished(table, round).shown[seat_at(table, seat)], faces, size); });
}

dudo_status dudo_table_past_claims(const dudo_table* table, int round, int* actions, int size) {
  return guarded([&] { write_claims(table, finished(table, round).position, actions, size); });
}

dudo_status dudo_table_deal(dudo_table* table, const int* faces, int count) {
  return guarded([&] {
    if (checked(table).play.round_ended()) throw InputError("the round is over");
    const Position& position = state_of(table).position();
    if (count != position.total_dice()) {
      throw InputError("the table has " + std::to_string(position.total_dice()) + " dice, not " +
                       std::to_string(count));
    }
    const std::vector<Face> roll = table->game.faces("faces", faces, count, count);
    std::span<const Face> rest = roll;
    std::vector<Hand> hands;
    for (Seat seat = 0; seat < position.players(); ++seat) {
      hands.emplace_back(position.rules(), rest.first(position.dice(seat)));
      rest = rest.subspan(position.dice(seat));
    }
    table->play.table().deal(hands);
  });
}

dudo_status dudo_table_apply(dudo_table* table, int seat, int action, dudo_reveal* reveal) {
  return guarded([&] {
    checked(table).play.check_in_play();
    const auto shown = table->play.apply(table->game.action(action), seat_at(table, seat));
    if (reveal == nullptr) return;
    *reveal = {};
    if (!shown) return;
    *reveal = {.ended = 1,
               .claim = table->game.id(shown->claim),
               .claimant = shown->claimant,
               .caller = shown->caller,
               .count = shown->count,
               .caller_right = shown->caller_right ? 1 : 0};
  });
}
