#include "dudo/multiway/evaluate.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <limits>
#include <numeric>
#include <string>
#include <utility>

#include "dudo/game/any_round.hpp"
#include "dudo/support/error.hpp"
#include "ranges/multiway_showdown.hpp"
#include "ranges/range.hpp"

namespace dudo {
namespace {

using Values = std::vector<double>;

constexpr double kNoValue = -std::numeric_limits<double>::infinity();
constexpr std::size_t kNodeWork = 100;
constexpr std::size_t kWorkBetweenPolls = 1 << 18;

/// A history, as the seats' trees and ranges see it.
struct Place {
  std::size_t depth;
  Seat mover;
  Spot spot;
  std::array<NodeId, kMaxMultiwayPlayers> nodes;
  std::array<const Range*, kMaxMultiwayPlayers> ranges;
};

/// Follows the seats' trees side by side, and narrows their ranges on the way.
class Walk {
 public:
  Walk(const MultiwayStrategy& strategy, const Poll& poll)
      : strategy_(strategy), round_(strategy.round()), spots_(round_.spots()), poll_(poll) {
    for (Seat seat = 0; seat < round_.players(); ++seat) {
      start_.ranges[seat] = &priors_.emplace_back(Range::prior(round_, seat));
    }
  }

 protected:
  [[nodiscard]] Place after(Place place, Rung rung) const {
    for (Seat seat = 0; seat < round_.players(); ++seat) {
      place.nodes[seat] = strategy_.tree(seat).child(place.nodes[seat], rung);
    }
    ++place.depth;
    place.mover = round_.next(place.mover);
    place.spot = spots_.after(place.spot, rung);
    return place;
  }

  [[nodiscard]] Masses masses(const Place& place, Spot spot) const {
    Masses found{};
    for (Seat seat = 0; seat < round_.players(); ++seat) {
      found[seat] = &place.ranges[seat]->by_count(spots_.tally(spot));
    }
    return found;
  }

  /// The part of the mover's range that makes the move to a node of its tree. It is good until the
  /// next one at this depth.
  const Range& making(const Place& place, NodeId child) {
    while (ranges_.size() <= place.depth) {
      ranges_.emplace_back(round_, round_.seat_after(ranges_.size()));
    }
    const Tree& tree = strategy_.tree(place.mover);
    Range& part = ranges_[place.depth];
    part.take_part(*place.ranges[place.mover], tree.hands_at(child), tree.probabilities_at(child));
    return part;
  }

  /// The mover keeps to its tree: `go_on(rung, place)` for each move that it makes, and then
  /// `show(masses)` for the hands that leave the dice to be counted.
  template <class GoOn, class Show>
  void follow(const Place& place, GoOn go_on, Show show) {
    if (poll_ && (work_ += round_.hands(place.mover).size() + kNodeWork) > kWorkBetweenPolls) {
      work_ = 0;
      poll_(0);
    }
    const Tree& tree = strategy_.tree(place.mover);
    const NodeId node = place.nodes[place.mover];
    Masses ending = masses(place, place.spot);
    ByCount challenging = *ending[place.mover];
    ending[place.mover] = &challenging;
    if (node != kNoNode) {
      for (const NodeId child : tree.children(node)) {
        const Range& part = making(place, child);
        if (part.empty()) continue;
        challenging -= part.by_count(spots_.tally(place.spot));
        Place next = after(place, tree.rung[child]);
        next.ranges[place.mover] = &part;
        go_on(tree.rung[child], next);
      }
    }
    if (node == kNoNode || tree.may_challenge(node)) show(ending);
  }

  const MultiwayStrategy& strategy_;
  const MultiwayRound& round_;
  const Spots& spots_;
  Place start_{.depth = 0, .mover = 0, .spot = kStart, .nodes = {}, .ranges = {}};

 private:
  const Poll& poll_;
  std::deque<Range> priors_;
  std::deque<Range> ranges_;  // By depth.
  std::size_t work_ = 0;
};

class Expectation : Walk {
 public:
  using Walk::Walk;

  std::vector<double> values() {
    for (Seat seat = 0; seat < round_.players(); ++seat) showdowns_.emplace_back(round_, seat);
    const BySeat found = values_from(start_);
    return {found.begin(), found.begin() + round_.players()};
  }

 private:
  using BySeat = std::array<double, kMaxMultiwayPlayers>;

  BySeat values_from(const Place& place) {
    BySeat values{};
    follow(
        place,
        [&](Rung /*rung*/, const Place& next) {
          std::ranges::transform(values, values_from(next), values.begin(), std::plus());
        },
        [&](const Masses& masses) {
          for (Seat seat = 0; seat < round_.players(); ++seat) {
            const ByCount table =
                showdowns_[seat].by_count(round_.previous(place.mover), place.spot, masses);
            values[seat] +=
                std::inner_product(table.begin(), table.end(), masses[seat]->begin(), 0.0);
          }
        });
    return values;
  }

  std::vector<MultiwayShowdown> showdowns_;
};

/// What a best response does from some history on.
struct Plan {
  Rung rung = kNoRung;     ///< The move that led here.
  std::vector<Rung> best;  ///< On the responder's own turn, each hand's action.
  std::vector<Plan> next;
};

/// One seat's best response, for all its hands at once. Values are weighted by the others' ranges.
class SeatResponse : Walk {
 public:
  SeatResponse(const MultiwayStrategy& strategy, Seat seat, const Poll& poll)
      : Walk(strategy, poll), seat_(seat), showdown_(round_, seat) {}

  /// With a `plan` to fill, the seat moves only on its own turns, since a tree can hold no more.
  double value(Plan* plan = nullptr) {
    out_of_turn_ = plan == nullptr && round_.has_calza() && round_.rules().calza_anyone;
    const auto odds = round_.hands(seat_).probabilities();
    return std::inner_product(odds.begin(), odds.end(), values_at(start_, plan).begin(), 0.0);
  }

  /// By hand and action id, after a legal history at whose end it is the seat's turn.
  Values action_values(std::span<const Rung> history) {
    const Place place = place_after(history);
    double others = 1;
    for (Seat seat = 0; seat < round_.players(); ++seat) others *= place.ranges[seat]->total();
    const AnyRound numbered(round_);
    const std::size_t hands = round_.hands(seat_).size();
    const std::size_t width = numbered.num_actions();
    Values table(hands * width, std::numeric_limits<double>::quiet_NaN());
    const auto write = [&](Rung rung, const Values& values) {
      const int id = numbered.action_id(rung);
      for (std::size_t hand = 0; hand < hands; ++hand) {
        table[(hand * width) + id] = values[hand] / others;
      }
    };
    if (place.spot != kStart) {
      Values challenging(showdown_.width());
      add_challenge(place, challenging);
      write(Choice::kChallenge, challenging);
    }
    for (const auto move : spots_.moves(place.spot)) {
      write(move.rung, values_at(after(place, move.rung), nullptr));
    }
    return table;
  }

 private:
  /// The others' claims narrow their ranges.
  Place place_after(std::span<const Rung> history) {
    Place place = start_;
    for (const Rung rung : history) {
      Place next = after(place, rung);
      if (const Seat mover = place.mover; mover != seat_) {
        const bool stored = next.nodes[mover] != kNoNode;
        if (stored) next.ranges[mover] = &making(place, next.nodes[mover]);
        if (!stored || next.ranges[mover]->empty()) {
          throw InputError("seat " + std::to_string(mover) +
                           " has no range here: with no hand does this strategy make its claims");
        }
      }
      place = next;
    }
    return place;
  }

  void add_challenge(const Place& place, Values& values) const {
    showdown_.add(
        values, spots_.tally(place.spot),
        showdown_.by_count(round_.previous(seat_), place.spot, masses(place, place.spot)));
  }

  const Values& values_at(const Place& place, Plan* plan) {
    while (values_.size() <= place.depth) values_.emplace_back(showdown_.width());
    Values& values = values_[place.depth];
    std::ranges::fill(values, 0);
    if (place.mover == seat_) {
      own_turn(place, values, plan);
    } else {
      their_turn(place, values, plan);
    }
    return values;
  }

  static Plan* branch(Plan* plan, Rung rung) {
    if (plan == nullptr) return nullptr;
    plan->next.emplace_back().rung = rung;
    return &plan->next.back();
  }

  /// The values of another seat's actions add up.
  void their_turn(const Place& place, Values& values, Plan* plan) {
    const Seat claimant = round_.previous(place.mover);
    const int tally = spots_.tally(place.spot);
    follow(
        place,
        [&](Rung rung, const Place& next) {
          std::ranges::transform(values, values_at(next, branch(plan, rung)), values.begin(),
                                 std::plus());
        },
        [&](const Masses& masses) {
          showdown_.add(values, tally, showdown_.by_count(claimant, place.spot, masses));
        });
    if (out_of_turn_ && seat_ != claimant && place.spot != kStart && !spots_.is_calza(place.spot)) {
      const Call call{.claimant = claimant,
                      .caller = seat_,
                      .quantity = round_.ladder().claim(spots_.rung(place.spot)).quantity,
                      .count = 0,
                      .calza = true};
      showdown_.raise(values, tally, showdown_.by_count(call, masses(place, place.spot)));
    }
  }

  /// Each hand takes its best action. A tie goes to the challenge, or else to the lowest claim.
  void own_turn(const Place& place, Values& values, Plan* plan) {
    if (place.spot == kStart) {
      std::ranges::fill(values, kNoValue);
    } else {
      add_challenge(place, values);
    }
    if (plan != nullptr) plan->best.assign(round_.hands(seat_).size(), Choice::kChallenge);

    const Seat answerer = round_.next(seat_);
    const Tree& answers = strategy_.tree(answerer);
    std::uint32_t tallies_off_tree = 0;
    std::array<NodeId, kMaxMultiwayPlayers> last_pass{};
    for (const auto [rung, to] : spots_.moves(place.spot)) {
      const NodeId answer = answers.child(place.nodes[answerer], rung);
      if (answer == kNoNode && !spots_.is_calza(to)) {
        // This claim is sure to be challenged, and so is no better than a lower one that was.
        const std::uint32_t tally = 1U << spots_.tally(to);
        if ((std::exchange(tallies_off_tree, tallies_off_tree | tally) & tally) != 0) continue;
      }
      Place next = after(place, rung);
      if (answer != kNoNode && !answers.may_challenge(answer)) {
        // Nobody challenges this opening, or tells it from the last.
        next.nodes[seat_] = kNoNode;
        if (std::exchange(last_pass, next.nodes) == next.nodes) continue;
      }
      const Values& action = values_at(next, branch(plan, rung));
      for (std::size_t hand = 0; plan != nullptr && hand < plan->best.size(); ++hand) {
        if (action[hand] > values[hand]) plan->best[hand] = rung;
      }
      for (std::size_t hand = 0; hand < values.size(); ++hand) {
        values[hand] = std::max(values[hand], action[hand]);
      }
    }
    if (plan == nullptr) return;
    std::erase_if(plan->next, [&](const Plan& next) {
      return std::ranges::find(plan->best, next.rung) == plan->best.end();
    });
  }

  Seat seat_;
  MultiwayShowdown showdown_;
  bool out_of_turn_ = false;
  std::deque<Values> values_;  // By depth.
};

void write(const Plan& plan, std::span<const std::uint32_t> hands, TreeBuilder& builder) {
  for (const Plan& next : plan.next) {
    builder.enter(next.rung);
    std::vector<std::uint32_t> going;
    for (const std::uint32_t hand : hands) {
      if (plan.best.empty() || plan.best[hand] == next.rung) going.push_back(hand);
    }
    for (std::size_t at = 0; !plan.best.empty() && at < going.size(); ++at)
      builder.add(going[at], 1);
    if (!going.empty()) write(next, going, builder);
    builder.leave();
  }
}

}  // namespace

double rounding_margin(const MultiwayRound& round) {
  // As with two players, but a term passes through every seat's sums.
  const double claims = round.ladder().size() + 1;
  double sums = claims;
  for (Seat seat = 0; seat < round.players(); ++seat) {
    sums += round.hands(seat).size() + kernels::kCountSlots;
  }
  return 2 * claims * ((4 * sums * std::numeric_limits<double>::epsilon()) + kNegligible);
}

double Certificate::exploitability() const {
  return std::accumulate(gains.begin(), gains.end(), 0.0) / static_cast<double>(gains.size());
}

std::vector<double> expected_values(const MultiwayStrategy& strategy, const Poll& poll) {
  return Expectation(strategy, poll).values();
}

MultiwayResponse best_response(const MultiwayStrategy& strategy, Seat seat, const Poll& poll) {
  if (seat < 0 || seat >= strategy.round().players()) {
    throw InputError("the round has no seat " + std::to_string(seat));
  }
  Plan plan;
  const double value = SeatResponse(strategy, seat, poll).value(&plan);
  std::vector<std::uint32_t> hands(strategy.round().hands(seat).size());
  std::iota(hands.begin(), hands.end(), 0);
  TreeBuilder builder;
  write(plan, hands, builder);
  return {.value = value, .strategy = strategy.with_tree(seat, builder.finish())};
}

std::vector<double> action_values(const MultiwayStrategy& strategy, std::span<const Rung> history,
                                  const Poll& poll) {
  const MultiwayRound& round = strategy.round();
  if (round.spots().is_calza(round.spots().after(history))) {
    throw IllegalMoveError("calza ends the round");
  }
  return SeatResponse(strategy, round.seat_after(history.size()), poll).action_values(history);
}

Certificate certify(const MultiwayStrategy& strategy, int threads, const Poll& poll) {
  const int players = strategy.round().players();
  Certificate certificate{.values = {}, .gains = std::vector<double>(players)};
  const Poll none;
  run_parallel(players + 1, threads, [&](std::uint64_t task, int thread) {
    const Poll& own = thread == 0 ? poll : none;
    if (std::cmp_equal(task, players)) {
      certificate.values = expected_values(strategy, own);
    } else {
      certificate.gains[task] = SeatResponse(strategy, static_cast<Seat>(task), own).value();
    }
  });
  for (Seat seat = 0; seat < players; ++seat) {
    certificate.gains[seat] += rounding_margin(strategy.round()) - certificate.values[seat];
  }
  return certificate;
}

}  // namespace dudo
