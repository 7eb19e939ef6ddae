#include "dudo/play/simulate.hpp"

#include <algorithm>
#include <exception>
#include <mutex>
#include <numeric>
#include <string>
#include <utility>

#include "dudo/game/table.hpp"
#include "dudo/support/error.hpp"
#include "play/waiting_room.hpp"
#include "support/stopwatch.hpp"

namespace dudo {
namespace {

/// A task should be short, for Ctrl-C, and a match's length grows with the square of its dice.
std::uint64_t matches_per_task(const Match& match) {
  constexpr int kEffort = 25'600;
  return std::clamp(kEffort / (match.total_dice() * match.total_dice()), 1, 256);
}

/// Plays a run of matches at one table, and adds them up.
class Dealer {
 public:
  /// The run has `count` matches, from the one at `first` among those of `options`.
  Dealer(const Match& match, std::span<const Bot* const> bots, const SimulationOptions& options,
         std::uint64_t first, std::uint64_t count)
      : table_(match, Random(0, 0)),
        bots_(bots),
        seed_(options.seed),
        seating_(options.seating),
        number_(options.first_match + first),
        left_(count) {
    std::ranges::transform(bots, batched_.begin(), as_batched);
    if (std::ranges::none_of(bots, &Bot::reads_past)) table_.keep_no_past();
    totals_.bots.resize(bots.size());
    begin_match();
  }

  [[nodiscard]] const SimulationTotals& totals() const { return totals_; }
  [[nodiscard]] std::uint64_t matches_left() const { return left_; }

  /// Plays to the end of the run, or to the turn of a batched bot.
  void play() {
    while (left_ > 0 && play_match()) {
      add_up();
      ++number_;
      if (--left_ > 0) begin_match();
    }
  }

  /// After `play`, while matches are left.
  void wait_in(WaitingRoom& room, int table) {
    const Seat seat = table_.player();
    room.add(*batched_[bot_at_[seat]],
             {.table = table, .view = table_.view(seat), .random = &choices_});
  }

  void apply(Action action) {
    const Seat seat = table_.player();
    ++totals_.decisions;
    if (const auto reveal = table_.apply(action)) {
      const Call lost = reveal->calza ? kCalzaLost : kChallengeLost;
      ++calls_[seat][lost + static_cast<int>(reveal->caller_right)];
    }
  }

 private:
  enum Call : std::uint8_t { kChallengeLost, kChallengeWon, kCalzaLost, kCalzaWon };

  void begin_match() {
    // The bots draw from a stream of their own, so that their choices do not move the dice.
    table_.restart(Random(seed_, number_));
    choices_ = Random(seed_, ~number_);
    std::iota(bot_at_.begin(), bot_at_.end(), 0);
    for (auto seat = bots_.size() - 1; seating_ == Seating::kRandom && seat > 0; --seat) {
      std::swap(bot_at_[seat], bot_at_[choices_.below(seat + 1)]);
    }
    for (std::size_t seat = 0; seat < bots_.size(); ++seat) {
      seated_[seat] = batched_[bot_at_[seat]] == nullptr ? bots_[bot_at_[seat]] : nullptr;
      calls_[seat] = {};
    }
  }

  /// Returns whether the match is over.
  bool play_match() {
    try {
      while (!table_.over()) {
        const Seat seat = table_.player();
        if (seated_[seat] == nullptr) return false;
        apply(seated_[seat]->act(table_.view(seat), choices_, scratch_));
      }
      return true;
    } catch (const std::exception& error) {
      const Seat seat = table_.player();
      std::throw_with_nested(BotError("the bot " + seated_[seat]->name() + " failed in match " +
                                      std::to_string(number_) + " of seed " +
                                      std::to_string(seed_) + " (" + to_string(table_.view(seat)) +
                                      "): " + error.what()));
    }
  }

  void add_up() {
    totals_.rounds += table_.rounds_played();
    totals_.truncated += table_.truncated() ? 1 : 0;
    for (Seat seat = 0; seat < table_.position().players(); ++seat) {
      BotTotals& bot = totals_.bots[bot_at_[seat]];
      const std::uint64_t won = calls_[seat][kChallengeWon];
      const std::uint64_t lost = calls_[seat][kChallengeLost];
      ++bot.places[table_.place(seat)];
      bot.challenges_won += won;
      bot.challenges_lost += lost;
      bot.calzas_won += calls_[seat][kCalzaWon];
      bot.calzas_lost += calls_[seat][kCalzaLost];
      bot.challenge_moments[0] += won * won;
      bot.challenge_moments[1] += lost * lost;
      bot.challenge_moments[2] += won * lost;
    }
  }

  Table table_;
  std::span<const Bot* const> bots_;
  std::uint64_t seed_;
  Seating seating_;
  std::uint64_t number_;
  std::uint64_t left_;
  Random choices_{0, 0};
  std::array<const BatchedBot*, kMaxPlayers> batched_{};  ///< As `bots_`, or null.
  std::array<int, kMaxPlayers> bot_at_{};
  std::array<const Bot*, kMaxPlayers> seated_{};  ///< Null where a batched bot sits.
  std::array<std::array<std::uint32_t, 4>, kMaxPlayers> calls_{};
  ActionMix scratch_;
  SimulationTotals totals_;
};

void add(SimulationTotals& totals, const SimulationTotals& part) {
  for (std::size_t bot = 0; bot < totals.bots.size(); ++bot) totals.bots[bot] += part.bots[bot];
  totals.truncated += part.truncated;
  totals.rounds += part.rounds;
  totals.decisions += part.decisions;
}

/// Each thread takes a few matches at a time, and plays them through.
void play_in_turn(const Match& match, std::span<const Bot* const> bots,
                  const SimulationOptions& options, const Poll& poll, SimulationTotals& totals) {
  const std::uint64_t step = matches_per_task(match);
  const std::uint64_t tasks = (options.matches / step) + (options.matches % step != 0 ? 1 : 0);
  std::mutex totals_mutex;
  const auto play = [&](std::uint64_t task, int /*thread*/) {
    Dealer dealer(match, bots, options, task * step,
                  std::min(step, options.matches - (task * step)));
    dealer.play();
    const std::scoped_lock lock(totals_mutex);
    add(totals, dealer.totals());
  };
  run_parallel(tasks, options.threads, play, [&](std::uint64_t done) {
    if (poll) poll(std::min(done * step, options.matches));
  });
}

/// Many tables play until each waits for a batched bot, which then decides for them all. A table's
/// matches are fixed at the start, so the batches do not depend on the threads.
void play_side_by_side(const Match& match, std::span<const Bot* const> bots,
                       const SimulationOptions& options, const Poll& poll,
                       SimulationTotals& totals) {
  constexpr std::uint64_t kMostTables = 2048;
  constexpr double kSecondsBetweenPolls = 0.05;
  const std::uint64_t tables = std::min(options.matches, kMostTables);
  std::vector<Dealer> dealers;
  dealers.reserve(tables);
  for (std::uint64_t table = 0, first = 0; table < tables; ++table) {
    const std::uint64_t count = (options.matches - first) / (tables - table);
    dealers.emplace_back(match, bots, options, first, count);
    first += count;
  }
  const std::uint64_t step = matches_per_task(match);
  const auto play = [&](std::uint64_t task, int /*thread*/) {
    const std::uint64_t end = std::min(tables, (task + 1) * step);
    for (std::uint64_t table = task * step; table < end; ++table) dealers[table].play();
  };
  std::uint64_t done = 0;
  const Poll report = [&](std::uint64_t /*tasks*/) {
    if (poll) poll(done);
  };
  const std::string where = "in the matches of seed " + std::to_string(options.seed);
  WaitingRoom room;
  for (Stopwatch since_poll; done < options.matches;) {
    run_parallel((tables + step - 1) / step, options.threads, play, report);
    done = options.matches;
    for (int table = 0; Dealer& dealer : dealers) {
      if (dealer.matches_left() > 0) dealer.wait_in(room, table);
      done -= dealer.matches_left();
      ++table;
    }
    for (const auto& turn : room.decide(where)) dealers[turn.table].apply(turn.action);
    if (since_poll.seconds() >= kSecondsBetweenPolls) {
      report(0);
      since_poll = Stopwatch();
    }
  }
  for (const Dealer& dealer : dealers) add(totals, dealer.totals());
}

}  // namespace

BotTotals& BotTotals::operator+=(const BotTotals& other) {
  std::ranges::transform(places, other.places, places.begin(), std::plus{});
  challenges_won += other.challenges_won;
  challenges_lost += other.challenges_lost;
  calzas_won += other.calzas_won;
  calzas_lost += other.calzas_lost;
  std::ranges::transform(challenge_moments, other.challenge_moments, challenge_moments.begin(),
                         std::plus{});
  return *this;
}

SimulationTotals simulate(const Match& match, std::span<const Bot* const> bots,
                          const SimulationOptions& options, const Poll& poll) {
  if (std::cmp_not_equal(bots.size(), match.players()) || std::ranges::count(bots, nullptr) > 0) {
    throw InputError("the match needs a bot for each of its " + std::to_string(match.players()) +
                     " seats");
  }
  SimulationTotals totals{.bots = std::vector<BotTotals>(bots.size())};
  const auto play = std::ranges::any_of(bots, as_batched) ? play_side_by_side : play_in_turn;
  play(match, bots, options, poll, totals);
  return totals;
}

}  // namespace dudo
