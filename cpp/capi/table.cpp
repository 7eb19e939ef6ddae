#include <algorithm>

#include "objects.hpp"

using namespace dudo;
using namespace dudo::capi;

namespace {

Seat seat_at(const dudo_table* table, int seat) {
  return in_range("seat", seat, 0, checked(table).game.match.players() - 1);
}

}  // namespace

dudo_status dudo_table_new(const dudo_game* match, uint64_t seed, dudo_table** table) {
  return hand_over(table, [&] {
    if (checked(match).round) throw InputError("a table plays a match, and this game is a round");
    return dudo_table{.game = *match,
                      .observer = std::make_shared<Observer>(match->match),
                      .table = Table(match->match, Random(seed, 0)),
                      .choices = Random(seed, ~std::uint64_t{0})};
  });
}

dudo_status dudo_table_copy(const dudo_table* table, dudo_table** copy) {
  return hand_over(copy, [&] { return checked(table); });
}

void dudo_table_free(dudo_table* table) { destroy(table); }

dudo_status dudo_table_describe(const dudo_table* table, dudo_table_info* info) {
  return guarded([&] {
    const Table& state = checked(table).table;
    const Position& position = state.position();
    const bool opened = position.num_claims() > 0;
    required(info, "info") = {
        .over = state.over() ? 1 : 0,
        .winner = state.winner(),
        .rounds_played = state.rounds_played(),
        .palifico = position.palifico() ? 1 : 0,
        .opener = position.opener(),
        .player = state.over() ? DUDO_NONE : state.player(),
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
  return guarded([&] {
    const Hand hand = checked(table).table.hand(seat_at(table, seat));
    std::ranges::transform(hand.faces(), output("faces", faces, size, hand.size()).begin(), number);
  });
}

dudo_status dudo_table_claims(const dudo_table* table, int* actions, int size) {
  return guarded([&] {
    const Position& position = checked(table).table.position();
    auto next = output("actions", actions, size, position.num_claims()).begin();
    position.for_each_claim([&](Seat, Claim claim) { *next++ = table->game.id(claim); });
  });
}

dudo_status dudo_table_legal(const dudo_table* table, uint8_t* mask, int size) {
  return guarded([&] {
    const std::span row = output("mask", mask, size, checked(table).game.num_actions);
    std::ranges::fill(row, 0);
    for (const Action action : table->table.position().legal_actions()) {
      row[table->game.id(action)] = 1;
    }
  });
}

dudo_status dudo_table_observe(const dudo_table* table, int seat, uint8_t* observation, int size) {
  return guarded([&] {
    const View view = checked(table).table.view(seat_at(table, seat));
    const std::span row = output("observation", observation, size, table->observer->layout().size);
    std::ranges::fill(row, 0);
    table->observer->write_observation(view, row.data());
  });
}

dudo_status dudo_table_deal(dudo_table* table, const int* faces, int count) {
  return guarded([&] {
    const Position& position = checked(table).table.position();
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
    table->table.deal(hands);
  });
}

dudo_status dudo_table_apply(dudo_table* table, int seat, int action, dudo_reveal* reveal) {
  return guarded([&] {
    if (checked(table).table.over()) throw IllegalMoveError("the match is over");
    const auto shown = table->table.apply(table->game.action(action), seat_at(table, seat));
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
