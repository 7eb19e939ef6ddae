// Two matches that get the same dice and draws cancel exactly until their dice counts part. From
// then on each round's luck is taken out, as MIVAT (White and Bowling, 2009) and AIVAT (Burch and
// others, 2018) do: the chance to win after the round, less its mean over the rolls. That mean is
// sampled, by playing the round again on fresh rolls. The real roll is as likely as any of them, so
// the luck has mean zero, however rough the chance to win and whatever the bots remember.

#include "dudo/play/compare.hpp"

#include <algorithm>
#include <cmath>
#include <exception>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "dudo/equity/match_equity.hpp"
#include "dudo/game/table.hpp"
#include "dudo/play/batched_bot.hpp"
#include "dudo/support/error.hpp"

namespace dudo {
namespace {

/// With the real one.
constexpr int kRollsPerRound = 4;

using Lineup = std::array<const Bot*, kMaxPlayers>;

/// Each action has a clock that the key sets, and the first to ring is played. Unlike one number
/// for the whole mix, this draws the same action from two similar mixes nearly as often as can be.
Action draw_by_race(const ActionMix& mix, const Position& position, std::uint64_t key) {
  if (mix.size() == 1) return mix.front().action;
  const std::uint64_t turn = Random(key, position.last_rung() + 1).next();
  const ActionIds ids{.starting_dice = kMaxPlayers * kMaxDice, .faces = position.rules().faces};
  std::pair first(HUGE_VAL, mix.front().action);
  for (const auto& [action, probability] : mix) {
    const double rings = -std::log(1 - Random(turn, action.id(ids)).unit()) / probability;
    if (rings < first.first) first = {rings, action};
  }
  return first.second;
}

/// One round, on one roll.
struct RoundInPlay {
  Table table;
  const Lineup* bots;
  std::uint64_t key;  ///< Of its draws.
  std::uint64_t match_number;
  bool is_finished = false;

  [[nodiscard]] View view() const { return table.view(table.player()); }
  void play(const ActionMix& mix) {
    is_finished = table.apply(draw_by_race(mix, table.position(), key)).has_value();
  }
};

/// Plays many rounds to their ends. A batched bot is asked once for all that wait for it.
class RoundPlayer {
 public:
  explicit RoundPlayer(std::uint64_t seed) : seed_(seed) {}

  void finish(std::span<RoundInPlay> rounds) const {
    for (bool is_done = false; !is_done;) {
      std::vector<Queue> queues;
      for (RoundInPlay& round : rounds) {
        const Bot* bot = play_until_batched(round);
        if (bot == nullptr) continue;
        const std::pair asked(bot, round.table.player());
        const auto queue = std::ranges::find(queues, asked, &Queue::asked);
        (queue == queues.end() ? queues.emplace_back(Queue{asked, {}}) : *queue)
            .rounds.push_back(&round);
      }
      for (const Queue& queue : queues) decide(queue);
      is_done = queues.empty();
    }
  }

 private:
  struct Queue {
    std::pair<const Bot*, Seat> asked;
    std::vector<RoundInPlay*> rounds;
  };

  /// Gives the bot that it waits for, or null.
  const Bot* play_until_batched(RoundInPlay& round) const {
    while (!round.is_finished) {
      const Bot* bot = (*round.bots)[round.table.player()];
      if (as_batched(bot) != nullptr) return bot;
      try {
        round.play(checked_probabilities(*bot, round.view()));
      } catch (const std::exception& error) {
        blame(*bot, "match " + std::to_string(round.match_number),
              " (" + to_string(round.view()) + "): " + error.what());
      }
    }
    return nullptr;
  }

  void decide(const Queue& queue) const {
    std::vector<View> views;
    views.reserve(queue.rounds.size());
    for (const RoundInPlay* round : queue.rounds) views.push_back(round->view());
    try {
      const std::vector<ActionMix> mixes = checked_probabilities(*queue.asked.first, views);
      for (std::size_t row = 0; row < mixes.size(); ++row) queue.rounds[row]->play(mixes[row]);
    } catch (const std::exception& error) {
      blame(*queue.asked.first, "the matches", std::string(": ") + error.what());
    }
  }

  [[noreturn]] void blame(const Bot& bot, const std::string& where, const std::string& why) const {
    std::throw_with_nested(BotError("the bot " + bot.name() + " failed in " + where + " of seed " +
                                    std::to_string(seed_) + why));
  }

  std::uint64_t seed_;
};

/// One match, as each of the rivals plays it.
class MatchPair {
 public:
  MatchPair(const Match& match, std::array<const Bot*, 2> rivals,
            std::span<const Bot* const> others, const SimulationOptions& options,
            std::uint64_t number)
      : tables_{Table(match, Random(options.seed, number)),
                Table(match, Random(options.seed, number))},
        number_(number) {
    Random choices(options.seed, ~number);
    Lineup bots{};  // The rivals' seat stays empty.
    std::ranges::copy(others, bots.begin() + 1);
    for (auto seat = others.size(); options.seating == Seating::kRandom && seat > 0; --seat) {
      std::swap(bots[seat], bots[choices.below(seat + 1)]);
    }
    seat_ = static_cast<Seat>(std::ranges::find(bots, nullptr) - bots.begin());
    key_ = choices.next();
    for (const int side : {0, 1}) {
      bots[seat_] = rivals[side];
      lineups_[side] = bots;
      if (std::ranges::none_of(std::span(bots).first(match.players()), &Bot::reads_past)) {
        tables_[side].keep_no_past();
      }
    }
  }

  /// Appends the next round of each match that the rival is still in, on each of its rolls.
  void deal(std::vector<RoundInPlay>& rounds) {
    rolls_ = is_on(0) && is_on(1) && are_level() ? 1 : kRollsPerRound;
    for (const int side : {0, 1}) {
      const Table& table = tables_[side];
      for (int roll = 0; is_on(side) && roll < rolls_; ++roll) {
        Random random(key_, (table.rounds_played() * kRollsPerRound) + roll);
        RoundInPlay& round =
            rounds.emplace_back(RoundInPlay{table, &lineups_[side], random.next(), number_});
        if (roll > 0) roll_again(round.table, random);
      }
    }
  }

  /// Takes what `deal` appended, once finished, from the front of `rounds`.
  void collect(std::span<RoundInPlay>& rounds, const MatchEquity& equity) {
    for (const int side : {0, 1}) {
      if (!is_on(side)) continue;
      for (const RoundInPlay& round : rounds.subspan(1, rolls_ - 1)) {
        luck_[side] += (chance(rounds[0].table, equity) - chance(round.table, equity)) / rolls_;
      }
      tables_[side] = std::move(rounds[0].table);
      rounds = rounds.subspan(rolls_);
    }
  }

  void add_to(ComparisonTotals& totals) const {
    std::array<double, 2> scores{};
    for (const int side : {0, 1}) {
      const int won = tables_[side].winner() == seat_ ? 1 : 0;
      totals.wins[side] += won;
      scores[side] = won - luck_[side];
    }
    const std::int64_t difference =
        std::llround((scores[0] - scores[1]) * ComparisonTotals::kScale);
    totals.differences += difference;
    totals.squared_differences += difference * difference;
  }

 private:
  [[nodiscard]] bool is_on(int side) const {
    return !tables_[side].over() && tables_[side].position().dice(seat_) > 0;
  }

  [[nodiscard]] bool are_level() const {
    const Position& first = tables_[0].position();
    const Position& second = tables_[1].position();
    for (Seat seat = 0; seat < first.players(); ++seat) {
      if (first.dice(seat) != second.dice(seat)) return false;
    }
    return first.opener() == second.opener();
  }

  [[nodiscard]] double chance(const Table& table, const MatchEquity& equity) const {
    if (table.over()) return table.winner() == seat_ ? 1 : 0;
    return equity.before(table.position(), seat_);
  }

  static void roll_again(Table& table, Random& random) {
    const Position& position = table.position();
    std::array<Hand, kMaxPlayers> hands{};
    for (Seat seat = 0; seat < position.players(); ++seat) {
      hands[seat] = Hand::roll(position.dice(seat), position.rules().faces, random);
    }
    table.deal(std::span(hands).first(position.players()));
  }

  std::array<Table, 2> tables_;
  std::array<Lineup, 2> lineups_{};
  std::array<double, 2> luck_{};
  std::uint64_t number_;
  std::uint64_t key_;
  Seat seat_;
  int rolls_ = 1;
};

void play_out(std::span<MatchPair> pairs, std::uint64_t seed, const MatchEquity& equity,
              const std::function<void()>& between_rounds) {
  for (std::vector<RoundInPlay> rounds;; rounds.clear()) {
    for (MatchPair& pair : pairs) pair.deal(rounds);
    if (rounds.empty()) return;
    RoundPlayer(seed).finish(rounds);
    std::span finished(rounds);
    for (MatchPair& pair : pairs) pair.collect(finished, equity);
    between_rounds();
  }
}

}  // namespace

ComparisonTotals compare(const Match& match, std::array<const Bot*, 2> rivals,
                         std::span<const Bot* const> others, const SimulationOptions& options,
                         const Poll& poll) {
  if (std::cmp_not_equal(others.size() + 1, match.players()) ||
      std::ranges::count(rivals, nullptr) + std::ranges::count(others, nullptr) > 0) {
    throw InputError("a comparison needs two rivals, and a bot for each of the other " +
                     std::to_string(match.players() - 1) + " seats");
  }
  // A batched bot wants many tables at once, and only the calling thread.
  const bool is_batched =
      std::ranges::any_of(rivals, as_batched) || std::ranges::any_of(others, as_batched);
  const std::uint64_t step = is_batched ? 512 : 4;
  const MatchEquity equity;
  ComparisonTotals totals;
  std::mutex totals_mutex;
  const auto play = [&](std::uint64_t task, int /*thread*/) {
    std::vector<MatchPair> pairs;
    for (auto at = task * step; at < std::min((task + 1) * step, options.matches); ++at) {
      pairs.emplace_back(match, rivals, others, options, options.first_match + at);
    }
    play_out(pairs, options.seed, equity, [&] {
      if (is_batched && poll) poll(task * step);
    });
    const std::scoped_lock lock(totals_mutex);
    for (const MatchPair& pair : pairs) pair.add_to(totals);
  };
  run_parallel((options.matches + step - 1) / step, is_batched ? 1 : options.threads, play,
               [&](std::uint64_t done) {
                 if (poll) poll(std::min(done * step, options.matches));
               });
  return totals;
}

}  // namespace dudo
