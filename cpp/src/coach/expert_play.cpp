#include "coach/expert_play.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>

#include "dudo/evaluate/action_values.hpp"
#include "dudo/play/bot.hpp"
#include "dudo/strategy/ranges.hpp"

namespace dudo::coach {
namespace {

/// Below this share, an estimated mix drops an action. A certified one is never altered.
constexpr double kLeastAdvisedShare = 0.02;
constexpr std::size_t kMostAdvised = 6;
constexpr double kLeastBlindShare = 0.1;

// A certificate says little of a rare line. So there the solution's mix stands only if doubt hardly
// moves the opponent's range, and if the mix gives up little: on average, and by its worst action.
// Each allowance is a chance to win the match, and a multiple of the solution's exploitability.
constexpr double kSolutionDoubt = 0.1;
constexpr double kMostDoubted = 0.25;
constexpr std::array kMeanLoss{0.005, 4.0};
constexpr std::array kWorstLoss{0.02, 10.0};
/// Beyond this exploitability, an allowance would excuse a blunder.
constexpr double kMostAllowedFor = 0.005;
/// CFR's average keeps such shares of actions that it gave up.
constexpr double kTraceShare = 1e-3;

/// With more, a search of this much work plays no better than `master`.
constexpr int kMostSearchedDice = 6;
constexpr std::size_t kMostSearchedHands = 500;
constexpr Limits kSearch{.target = 1e-3,
                         .time_limit = std::numeric_limits<double>::infinity(),
                         .threads = 2,
                         .work = 1e7};
/// The solver neglects a hand of little weight, and the opponent would play against one of much.
constexpr double kOwnHandWeight = 0.005;
constexpr double kMostSearchedLoss = 0.01;

void scale_to_one(ByAction& mix) {
  double sum = 0;
  for (const ActionFigure& each : mix) sum += each.figure;
  for (ActionFigure& each : mix) each.figure /= sum;
}

ByAction main_part(ByAction mix, std::size_t most) {
  std::ranges::stable_sort(mix, std::greater(), &ActionFigure::figure);
  while (mix.size() > most || (mix.size() > 1 && mix.back().figure < kLeastAdvisedShare)) {
    mix.pop_back();
  }
  scale_to_one(mix);
  return mix;
}

/// The part of one range that would have to move to make the other.
template <class First, class Second>
double range_distance(const First& first, const Second& second) {
  double sum = 0;
  for (std::size_t hand = 0; hand < first.size(); ++hand)
    sum += std::abs(first[hand] - second[hand]);
  return sum / 2;
}

/// `told_by(claim)` for each claim that is a real part of the mix.
template <class Told>
ByAction told_by_each(const ByAction& mix, Told told_by) {
  ByAction told;
  for (const auto& [action, share] : mix) {
    if (action.is_claim() && share >= kLeastBlindShare) {
      told.push_back({action, told_by(action.claim())});
    }
  }
  return told;
}

/// The place of the last two players' position in their round.
struct Duel {
  Duel(const View& seen, const Round& round)
      : view(seen),
        history(history_in(round, seen.position())),
        player(player_after(history.size())),
        hand(round.hands(player).index(seen.hand().faces())) {}

  /// How a strategy plays here, given its `action_values`.
  [[nodiscard]] ExpertPlay play(const Subgame& game, const Strategy& strategy,
                                const std::vector<double>& values) const {
    const Round& round = game.round();
    ExpertPlay found{.source = AdviceSource::kSearch, .mix = {}, .round = round};
    std::vector<Choice> choices;
    strategy.choices(hand, history, choices);
    for (const auto& [rung, share] : choices) {
      found.mix.push_back(
          {rung == Choice::kChallenge ? Action::challenge() : round.action(rung), share});
    }
    for (const Action action : view.position().legal_actions()) {
      const double value = values[(hand * round.num_actions()) + action.id(round.action_ids())];
      found.chances.push_back({action, (1 + (value / match_payoff(round))) / 2});
    }
    found.told = told_by_each(found.mix, [&](Claim claim) {
      std::vector<Rung> longer = history;
      longer.push_back(round.ladder().rung(claim));
      return range_distance(range(game, strategy, player, history),
                            range(game, strategy, player, longer));
    });
    return found;
  }

  const View& view;
  std::vector<Rung> history;
  Player player;
  int hand;
};

/// Nothing where the solution's mix cannot be trusted. `doubted` is the opponent's range if they
/// may not be playing the solution.
std::optional<ExpertPlay> from_solution(const View& view, const SolvedRound& solved,
                                        const Floats& doubted, const Poll& poll) {
  const Strategy& strategy = solved.strategy();
  const Duel duel(view, solved.round());
  const Player opponent = other(duel.player);
  const auto has_node = [&](Player owner) {
    return strategy.tree(owner).find(duel.history) != kNoNode;
  };
  if (strategy.reach(duel.hand, duel.history) == 0 || std::ranges::none_of(kPlayers, has_node) ||
      std::ranges::max(reach(solved.round(), strategy, opponent, duel.history)) == 0 ||
      range_distance(range(solved.round(), strategy, opponent, duel.history), doubted) >
          kMostDoubted) {
    return std::nullopt;
  }
  ExpertPlay play = duel.play(solved.round(), strategy, solved.action_values(duel.history, poll));
  double advised = 0;
  double worst = 1;
  for (const auto& [action, share] : play.mix) {
    if (is_ruled_out(view, action, play.chances)) return std::nullopt;
    advised += share * figure_of(play.chances, action);
    if (share > kTraceShare) worst = std::min(worst, figure_of(play.chances, action));
  }
  const double best = std::ranges::max(play.chances, {}, &ActionFigure::figure).figure;
  const double slack = std::min(solved.exploitability(), kMostAllowedFor);
  if (best > advised + kMeanLoss[0] + (kMeanLoss[1] * slack) ||
      worst < advised - kWorstLoss[0] - (kWorstLoss[1] * slack)) {
    return std::nullopt;
  }
  if (solved.stored()) {
    play.source = AdviceSource::kEquilibrium;
  } else {
    play.mix = main_part(play.mix, kMostAdvised);
  }
  play.exploitability = solved.exploitability();
  return play;
}

ExpertPlay by_search(const View& view, const Round& round, const TableRanges& read,
                     const Poll& poll) {
  const Position& position = view.position();
  const Duel duel(view, round);
  Subgame::Ranges ranges;
  for (Seat place = position.opener(); const Player player : kPlayers) {
    ranges[seat(player)].assign(read[place].weights.begin(),
                                read[place].weights.begin() + round.hands(player).size());
    place = position.next_seat(place);
  }
  ranges[seat(duel.player)][duel.hand] += kOwnHandWeight;
  const Subgame game(round, duel.history, std::move(ranges));
  const Solution found = solve(game, kSearch, poll);
  ExpertPlay play =
      duel.play(game, found.strategy, action_values(game, found.strategy, duel.history, poll));
  play.exploitability = found.bounds.exploitability();
  play.mix = main_part(play.mix, kMostAdvised);

  // The opponent's tree challenges each claim that it has not met, which can flatter one. So only
  // the calls and the claims that the search itself plays set the standard, if any is allowed.
  const ByAction chances = play.chances;
  const auto standing = [&](const ActionFigure& each) {
    const bool tried = !each.action.is_claim() || figure_of(play.mix, each.action) > 0;
    return std::tuple(!is_ruled_out(view, each.action, chances), tried, each.figure);
  };
  const ActionFigure best = std::ranges::max(chances, {}, standing);
  std::erase_if(play.mix, [&](const ActionFigure& each) {
    return is_ruled_out(view, each.action, chances) ||
           figure_of(chances, each.action) <
               best.figure - kMostSearchedLoss - (play.exploitability / 2);
  });
  if (play.mix.empty()) play.mix = {{best.action, 1}};
  scale_to_one(play.mix);
  for (ActionFigure& each : play.chances) {
    if (!is_ruled_out(view, each.action, chances)) each.figure = std::min(each.figure, best.figure);
  }
  return play;
}

ExpertPlay as_master(const View& view, const TableReader& reader) {
  ExpertPlay play{.source = AdviceSource::kMaster,
                  .mix = masters_mix(view, reader, {}, kMostAdvised)};
  if (!network::HandTable::lists(view.position())) return play;
  const TableModel::Lease round(reader.model());
  const RoundModel::Turn& turn = round->at(view.position(), {});
  const network::HandTable& hands = *turn.expert.hands;
  const float* first = turn.belief.expert_range(view.seat());
  const Floats before(first, first + hands.width());
  play.told = told_by_each(play.mix, [&](Claim claim) {
    Floats after = before;
    rescale(after.data(), hands,
            1 / narrow(after.data(), turn.expert, turn.expert.menu.nearest(claim)));
    return range_distance(before, after);
  });
  return play;
}

}  // namespace

double figure_of(const ByAction& figures, Action action, double otherwise) {
  const auto found = std::ranges::find(figures, action, &ActionFigure::action);
  return found == figures.end() ? otherwise : found->figure;
}

ExpertPlay expert_play(const View& view, const SolvedRound* solved, const MatchEquity& equity,
                       const TableReader& reader, const Poll& poll) {
  const Position& position = view.position();
  if (position.players_left() != 2) return as_master(view, reader);
  const ReadTable read = reader.read_experts(position, kSolutionDoubt, poll);
  const Seat opponent = position.next_seat(view.seat());
  if (solved != nullptr) {
    if (auto play = from_solution(view, *solved, read.ranges[opponent].weights, poll)) return *play;
  }
  for (const Seat each : {view.seat(), opponent}) {
    if (position.dice(each) > kMostSearchedDice ||
        read.ranges[each].hands->size() > kMostSearchedHands) {
      return as_master(view, reader);
    }
  }
  return by_search(view, solved != nullptr ? solved->round() : equity.round(position), read.ranges,
                   poll);
}

ByAction masters_mix(const View& view, const TableReader& reader, const TableReading& reading,
                     std::size_t most) {
  ByAction mix;
  if (reading == TableReading{} || !network::HandTable::lists(view.position())) {
    for (const auto& [action, share] : checked_probabilities(reader.safe_master(), view)) {
      mix.push_back({action, share});
    }
  } else {
    const TableModel::Lease round(reader.model());
    const network::HandPlay& play = round->at(view.position(), reading).expert;
    const int hand = play.hands->index(view.hand());
    for (int choice = 0; choice < play.menu.size(); ++choice) {
      mix.push_back({play.menu.action(choice), play.row(choice)[hand]});
    }
  }
  return main_part(std::move(mix), most);
}

bool is_ruled_out(const View& view, Action action, const ByAction& chances) {
  if (!view.position().may_challenge()) return false;
  const Claim last = view.position().last_claim();
  const int held = view.count(last.face);
  const bool disproved = last.quantity > held + view.unseen_dice();
  if (action.is_calza() && (disproved || last.quantity < held)) return true;
  if (view.seat() != view.position().player()) return false;
  // By the difference, a raise can lose more dice than the challenge, or win more.
  const bool one_die = view.rules().penalty != Penalty::kDifference;
  const double challenge = figure_of(chances, Action::challenge());
  if (!action.is_challenge()) return disproved && (one_die || challenge > 1 - 1e-9);
  return last.quantity <= held && std::ranges::any_of(chances, [&](const ActionFigure& each) {
           return each.action.is_claim() && (one_die || each.figure > challenge);
         });
}

}  // namespace dudo::coach
