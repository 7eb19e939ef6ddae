#include <algorithm>

#include "dudo/evaluate/best_response.hpp"
#include "dudo/evaluate/expected_value.hpp"
#include "dudo/multiway/evaluate.hpp"
#include "dudo/strategy/policy.hpp"
#include "objects.hpp"

using namespace dudo;
using namespace dudo::capi;

namespace {

/// The strategy whose row `fill(infoset, legal, row)` gives at each information set.
template <class Fill>
dudo_strategy tabulated(const dudo_game& game, const Fill& fill) {
  const auto policy = [&](std::span<const Question> questions, std::span<double> rows) {
    dudo_infoset infoset{};
    for (const Question& question : questions) {
      const std::vector<std::uint8_t> legal = action_mask(game.round(), question.history);
      Infoset known{.hand = 0, .history = question.history};
      for (const std::uint32_t hand : question.hands) {
        known.hand = static_cast<int>(hand);
        game.write(known, infoset);
        fill(infoset, legal, rows.first(legal.size()));
        rows = rows.subspan(legal.size());
      }
    }
  };
  return dudo_strategy::of(game, tabulate_trees(game.round(), policy));
}

}  // namespace

dudo_strategy dudo_strategy::of(const dudo_game& round, std::vector<Tree> trees) {
  if (const Round* of_two = round.round().of_two()) {
    return {.game = round, .play = Strategy(*of_two, std::move(trees[0]), std::move(trees[1]))};
  }
  return {.game = round, .play = MultiwayStrategy(*round.round().multiway(), std::move(trees))};
}

void dudo_strategy::write_probabilities(const int* hand, int dice, const int* claims,
                                        int num_claims, double* probabilities, int size) const {
  const Infoset known = game.infoset(hand, dice, claims, num_claims);
  std::vector<Choice> mix;
  std::visit([&](const auto& trees) { trees.choices(known.hand, known.history, mix); }, play);
  const std::span row = output("probabilities", probabilities, size, game.num_actions);
  std::ranges::fill(row, 0.0);
  for (const auto [rung, chance] : mix) row[game.round().action_id(rung)] = chance;
}

dudo_status dudo_strategy_from_array(const dudo_game* round, const double* probabilities,
                                     int64_t size, dudo_strategy** strategy) {
  return hand_over(strategy, [&] {
    check_can_tabulate(checked(round).round());
    std::vector<std::int64_t> first_row{0};
    for (Seat seat = 0; seat < round->match.players(); ++seat) {
      first_row.push_back(first_row.back() + round->index().size(seat));
    }
    const std::span table =
        whole_input("probabilities", probabilities, size, first_row.back() * round->num_actions,
                    "num_actions for each information set of each seat");
    return tabulated(*round,
                     [&](const dudo_infoset& at, const auto& /*legal*/, std::span<double> row) {
                       const std::size_t first = (first_row[at.seat] + at.index) * row.size();
                       std::ranges::copy(table.subspan(first, row.size()), row.begin());
                     });
  });
}

dudo_status dudo_strategy_from_policy(const dudo_game* round, dudo_policy policy, void* context,
                                      dudo_strategy** strategy) {
  return hand_over(strategy, [&] {
    if (policy == nullptr) throw InputError("policy is NULL");
    return tabulated(checked(round), [&](const dudo_infoset& at, const auto& legal, auto row) {
      if (const int answer = policy(context, &at, legal.data(), row.data()); answer != 0) {
        throw BotError("the policy returned " + std::to_string(answer) + " for seat " +
                       std::to_string(at.seat) + " at the index " + std::to_string(at.index));
      }
    });
  });
}

void dudo_strategy_free(dudo_strategy* strategy) { destroy(strategy); }

dudo_status dudo_strategy_probabilities(const dudo_strategy* strategy, const int* hand, int dice,
                                        const int* claims, int num_claims, double* probabilities,
                                        int size) {
  return guarded([&] {
    checked(strategy).write_probabilities(hand, dice, claims, num_claims, probabilities, size);
  });
}

dudo_status dudo_strategy_values(const dudo_strategy* strategy, double* values, int size) {
  return guarded([&] {
    const std::span row = output("values", values, size, checked(strategy).game.match.players());
    if (const auto* of_two = std::get_if<Strategy>(&strategy->play)) {
      row[0] = expected_value(*of_two, *of_two);
      row[1] = -row[0];
    } else {
      std::ranges::copy(expected_values(std::get<MultiwayStrategy>(strategy->play)), row.begin());
    }
  });
}

dudo_status dudo_best_response(const dudo_strategy* strategy, int seat, double* value,
                               dudo_strategy** response) {
  const auto respond = [&] {
    const auto kept = [&, &earned = required(value, "value")](const auto& best) {
      earned = best.value;
      return dudo_strategy{.game = strategy->game, .play = best.strategy};
    };
    const Seat responder = checked(strategy).game.seat(seat);
    const auto* of_two = std::get_if<Strategy>(&strategy->play);
    return of_two == nullptr
               ? kept(best_response(std::get<MultiwayStrategy>(strategy->play), responder))
               : kept(best_response(*of_two, kPlayers[responder]));
  };
  return response == nullptr ? guarded(respond) : hand_over(response, respond);
}

dudo_status dudo_exploitability(const dudo_strategy* strategy, double* exploitability) {
  return guarded([&] {
    double& mean_gain = required(exploitability, "exploitability");
    if (const auto* of_two = std::get_if<Strategy>(&checked(strategy).play)) {
      const double gains = best_response_value(*of_two, Player::kOpener) +
                           best_response_value(*of_two, Player::kResponder);
      mean_gain = std::max(0.0, gains / 2);
    } else {
      mean_gain = certify(std::get<MultiwayStrategy>(strategy->play)).exploitability();
    }
  });
}
