#include "coach/round_walk.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "play/bots/master.hpp"

namespace dudo::coach {
namespace {

/// No estimate is nearer than this to a certainty that the hand does not prove.
constexpr double kLeastDoubt = 1e-6;
/// For each line, about how many naive kinds are asked, and how many hands of a bot.
constexpr double kKindsPerLine = 1.5;
constexpr double kHandsPerLine = 24;
/// A line with less than this part of a line's weight left goes on only some of the time.
constexpr double kLeastPartOfLine = 0.3;

/// Keeps the weights from `least` up, and replaces the others by a systematic sample with the same
/// sum. Each keeps its mean.
void thin(std::span<float> weights, double least, Random& random) {
  double small = 0;
  for (const float weight : weights) small += weight < least ? weight : 0;
  if (small == 0) return;
  const double step = small / std::max(1.0, std::round(small / least));
  // Off the ends, so that rounding loses no draw.
  double next = step * (1e-6 + (0.999998 * random.unit()));
  double reached = 0;
  for (float& weight : weights) {
    if (weight >= least) continue;
    reached += std::exchange(weight, 0.0F);
    while (next < reached) {
      weight += static_cast<float>(step);
      next += step;
    }
  }
}

Call call_of(const Position& position, Action call, Seat caller, int count) {
  return {.claimant = position.claimant(),
          .caller = caller,
          .quantity = position.last_claim().quantity,
          .count = count,
          .calza = call.is_calza()};
}

MoveValue exact_call(const View& view, const Position& position, Action call, Seat caller,
                     const WalkPlan& plan) {
  const CountOdds odds =
      count_odds(view, plan.table.ranges, position.rules(), position.last_claim().face);
  MoveValue value;
  for (int count = 0; count < std::ssize(odds); ++count) {
    if (odds[count] == 0) continue;
    value.add(plan.endings.of(position, call_of(position, call, caller, count)), odds[count]);
  }
  return value;
}

class RoundWalk {
 public:
  RoundWalk(const View& view, const WalkPlan& plan)
      : plan_(plan),
        seat_(view.seat()),
        players_(plan.reader.model(), plan.table.reading, view.past()),
        random_(plan.seed, 0),
        own_(own_range(view, plan)) {
    for (Seat seat = 0; seat < kMaxPlayers; ++seat) ranges_[seat] = &plan.table.ranges[seat];
    ranges_[seat_] = &own_;
  }

  MoveValue run(const Position& position) {
    MoveValue value{visit(position, plan_.lines, true)};
    value.win = std::clamp(value.win, kLeastDoubt, 1 - kLeastDoubt);
    value.loss = std::clamp(value.loss, kLeastDoubt, 1 - kLeastDoubt);
    value.challenged = *first_challenge_;
    // As if the sampled lines were independent, which overstates it a little.
    const auto [weight, sum, squares] = sampled_;
    if (weight > 0) value.error = std::sqrt(std::max(0.0, squares - (sum * sum / weight)));
    return value;
  }

 private:
  struct Raise {
    Claim claim;
    double share;
    bool sampled;
    SeatRange range;  ///< The mover's after it.
  };

  static SeatRange own_range(const View& view, const WalkPlan& plan) {
    const bool listed = network::HandTable::lists(view.position());
    SeatRange own{.hands = listed ? plan.table.ranges[view.seat()].hands
                                  : std::make_shared<const std::vector<Hand>>(1, view.hand()),
                  .kinds = {}};
    Floats weights(listed ? plan.table.ranges[view.seat()].weights.size() : kernels::kHandBlock);
    weights[std::ranges::find(*own.hands, view.hand()) - own.hands->begin()] = 1;
    own.kinds = {{listed ? Kind(MasterKind{}) : Kind(&plan.reader.safe_master()), weights}};
    own.normalise();
    return own;
  }

  /// `lines` is the chance to get here, in lines. `is_exact` says that no claim so far was sampled.
  Prospect visit(const Position& position, double lines, bool is_exact) {
    const Seat mover = position.player();
    const SeatRange* before = ranges_[mover];
    const SeatRange range = thinned(*before, lines);
    if (plays_.size() < range.kinds.size()) plays_.resize(range.kinds.size());
    std::vector<float> raising(position.end_rung());
    std::array<Floats, 2> calling{Floats(range.weights.size()), Floats(range.weights.size())};
    for (std::size_t kind = 0; kind < range.kinds.size(); ++kind) {
      add_play(position, range, kind, raising, calling);
    }
    if (!first_challenge_) first_challenge_ = sum_of(calling[0]);

    Prospect prospect = sum_calls(position, range, calling);
    const double called = sum_of(calling[0]) + sum_of(calling[1]);
    const double raised = std::accumulate(raising.begin(), raising.end(), 0.0);
    // A line that is left counts as its calls do, and those that go on make up for it.
    const double goes_on = called > 1e-3 ? std::min(1.0, lines * raised / kLeastPartOfLine) : 1;
    const bool is_left = goes_on < 1 && random_.unit() >= goes_on;
    if (goes_on < 1)
      prospect.add(Prospect(prospect), raised * (is_left ? 1 : 1 - (1 / goes_on)) / called);
    if (!is_left) {
      for (const Raise& raise : draw_raises(position, range, raising, lines)) {
        Position after = position;
        after.claim(raise.claim);
        ranges_[mover] = &raise.range;
        const double share = raise.share / goes_on;
        const Prospect found = visit(after, lines * share, is_exact && !raise.sampled);
        prospect.add(found, share);
        if (is_exact && raise.sampled) note_sample(lines * share / plan_.lines, found.win);
      }
    }
    ranges_[mover] = before;
    if (mover == seat_) prospect.comes_back = 1;
    return prospect;
  }

  /// With fewer naive kinds, and fewer hands of a bot, the less likely that the line is.
  SeatRange thinned(const SeatRange& whole, double lines) {
    std::vector<float> naive;
    for (const KindRange& each : whole.kinds) {
      const bool is_naive = std::holds_alternative<const NaivePlayer*>(each.kind);
      naive.push_back(is_naive ? sum_of(each.weights) : 0);
    }
    std::vector<float> kept = naive;
    // The first reply decides the most, so it gets nearly every kind.
    thin(kept, 1 / (kKindsPerLine * lines * (first_challenge_ ? 1 : 4)), random_);
    SeatRange range{.hands = whole.hands, .kinds = {}};
    for (std::size_t kind = 0; kind < naive.size(); ++kind) {
      if (naive[kind] > 0 && kept[kind] == 0) continue;
      KindRange& each = range.kinds.emplace_back(whole.kinds[kind]);
      if (std::holds_alternative<const Bot*>(each.kind)) {
        thin(each.weights, 1 / (kHandsPerLine * lines), random_);
      } else if (kept[kind] != naive[kind]) {
        for (float& weight : each.weights) weight *= kept[kind] / naive[kind];
      }
    }
    range.normalise();
    return range;
  }

  /// Adds one kind's weight for each raise, and each hand's for the challenge and for calza.
  void add_play(const Position& position, const SeatRange& range, std::size_t kind,
                std::span<float> raising, std::array<Floats, 2>& calling) {
    const Floats& weights = range.kinds[kind].weights;
    KindPlay& play = plays_[kind];
    players_.find(position, *range.hands, range.kinds[kind], play, RangeBot::kLeastShareOfBest);
    play.shares(weights, shares_);
    for (std::size_t index = 0; index < shares_.size(); ++index) {
      const Action action = play.actions()[index];
      if (action.is_claim()) {
        if (shares_[index] > 1e-9F)
          raising[position.ladder().rung(action.claim())] += shares_[index];
        continue;
      }
      const float* chances = play.row(index);
      float* calls = calling[action.is_calza() ? 1 : 0].data();
      for (std::size_t hand = 0; hand < weights.size(); ++hand) {
        calls[hand] += weights[hand] * chances[hand];
      }
    }
  }

  Prospect sum_calls(const Position& position, const SeatRange& range,
                     const std::array<Floats, 2>& calling) {
    Prospect prospect;
    if (!position.may_challenge()) return prospect;
    const Seat mover = position.player();
    const Face face = position.last_claim().face;
    CountOdds waiting{1};
    for (Seat seat = position.next_seat(mover); seat != mover; seat = position.next_seat(seat)) {
      const SeatRange& other = *ranges_[seat];
      waiting = convolved(waiting, other.counts(other.weights, position.rules(), face));
    }
    for (const Action call : {Action::challenge(), Action::calza()}) {
      if (!position.is_legal(call)) continue;
      const CountOdds odds = convolved(
          waiting, range.counts(calling[call.is_calza() ? 1 : 0], position.rules(), face));
      for (int count = 0; count < std::ssize(odds); ++count) {
        if (odds[count] == 0) continue;
        prospect.add(ending(position, call_of(position, call, mover, count)), odds[count]);
      }
    }
    return prospect;
  }

  const Prospect& ending(const Position& position, const Call& call) {
    // A call in turn is settled by its surplus, and no penalty tells larger ones apart.
    const int surplus = std::clamp(call.count - call.quantity, -kMaxDice, kMaxDice);
    std::optional<Prospect>& known = endings_[call.caller][call.calza ? 1 : 0][surplus + kMaxDice];
    if (!known) known = plan_.endings.of(position, call);
    return *known;
  }

  std::vector<Raise> draw_raises(const Position& position, const SeatRange& range,
                                 std::span<const float> raising, double lines) {
    std::vector<float> drawn(raising.begin(), raising.end());
    thin(drawn, 1 / lines, random_);
    std::vector<Raise> raises;
    for (int rung = 0; rung < std::ssize(drawn); ++rung) {
      if (drawn[rung] == 0) continue;
      const Claim claim = position.ladder().claim(rung);
      SeatRange after{.hands = range.hands, .kinds = {}};
      for (std::size_t kind = 0; kind < range.kinds.size(); ++kind) {
        const float* chances = plays_[kind].exact_row_of(claim);
        if (chances == nullptr) continue;
        Floats& weights = after.kinds.emplace_back(range.kinds[kind]).weights;
        DUDO_KERNELS(hand_play).multiply(weights.data(), chances, 0,
                                         static_cast<int>(weights.size()));
      }
      after.normalise();
      const bool sampled = std::abs(drawn[rung] - raising[rung]) > 1e-6F;
      raises.push_back({claim, drawn[rung], sampled, std::move(after)});
    }
    return raises;
  }

  void note_sample(double chance, double win) {
    for (double term = chance * chance; double& moment : sampled_) {
      moment += term;
      term *= win;
    }
  }

  const WalkPlan& plan_;
  Seat seat_;
  Players players_;
  Random random_;
  SeatRange own_;
  std::array<const SeatRange*, kMaxPlayers> ranges_{};
  std::vector<KindPlay> plays_;  // Of the turn in hand, by kind.
  std::vector<float> shares_;
  std::array<std::array<std::array<std::optional<Prospect>, (2 * kMaxDice) + 1>, 2>, kMaxPlayers>
      endings_{};
  std::optional<double> first_challenge_;
  std::array<double, 3> sampled_{};  // The moments of the sampled lines, by their squared chances.
};

}  // namespace

Prospect Endings::of(const Position& position, const Call& call) const {
  const RoundStart next = RoundStart(position).after(call);
  const double loss = next.dice[seat_] < position.dice(seat_) ? 1 : 0;
  if (round_ == nullptr) return {.win = equity_->chance(next, seat_), .loss = loss};
  const auto player = [&](Seat seat) { return kPlayers[seat == position.opener() ? 0 : 1]; };
  double payoff = 0;
  if (call.calza) {
    payoff =
        round_->calza_payoffs()[seat(player(call.caller))][call.count == call.quantity ? 1 : 0];
  } else {
    const std::span claims = round_->ladder().claims();
    const auto rung = static_cast<int>(std::ranges::find(claims, call.quantity, &Claim::quantity) -
                                       claims.begin());
    payoff = round_->payoff(Player::kOpener, player(call.claimant), rung, call.count);
  }
  const double own = seat_ == position.opener() ? payoff : -payoff;
  return {.win = (1 + (own / match_payoff(*round_))) / 2, .loss = loss};
}

double Endings::stake(const Position& position) const {
  Seat before = seat_;
  while (position.next_seat(before) != seat_) before = position.next_seat(before);
  const auto after = [&](int count) {
    return of(position, {.claimant = before, .caller = seat_, .quantity = 1, .count = count}).win;
  };
  return std::abs(after(0) - after(2));
}

CountOdds count_odds(const View& view, const TableRanges& ranges, const Rules& rules, Face face) {
  const Position& position = view.position();
  CountOdds odds{1};
  for (Seat seat = position.next_seat(view.seat()); seat != view.seat();
       seat = position.next_seat(seat)) {
    odds = convolved(odds, ranges[seat].counts(ranges[seat].weights, rules, face));
  }
  for (double& chance : odds) chance += kLeastDoubt;
  const double total = std::accumulate(odds.begin(), odds.end(), 0.0);
  for (double& chance : odds) chance /= total;
  odds.insert(odds.begin(), view.hand().count(rules, face), 0);
  return odds;
}

MoveValue walk_round(const View& view, Move move, const WalkPlan& plan) {
  Position position = view.position();
  if (move && !move->is_claim()) return exact_call(view, position, *move, view.seat(), plan);
  if (move) position.claim(move->claim());
  if (position.legal_actions().size() > 1) return RoundWalk(view, plan).run(position);
  MoveValue value = exact_call(view, position, Action::challenge(), position.player(), plan);
  value.challenged = 1;
  return value;
}

}  // namespace dudo::coach
