#include "audit/playout.hpp"

#include <array>
#include <numeric>
#include <vector>

#include "audit/expansions.hpp"
#include "audit/tuning.hpp"

namespace dudo::auditing {
namespace {

std::size_t draw(std::span<const double> weights, Random& random) {
  double left = random.unit() * std::accumulate(weights.begin(), weights.end(), 0.0);
  std::size_t drawn = 0;
  for (std::size_t at = 0; at < weights.size() && left >= 0; ++at) {
    if (weights[at] > 0) drawn = at;
    left -= weights[at];
  }
  return drawn;
}

/// Draws the agent's move in a complete branch, as a row of its masses.
std::size_t draw_move(const Turn& turn, const Branch& branch, Random& random) {
  return draw(branch.masses, random) / turn.asked().hand_set->slots;
}

double of_challenge(const Search& search, const Turn& turn, std::uint32_t hand) {
  const ByCount worth = search.payoff_bounds().by_count(kLower, {turn, Calling::kChallenge});
  return worth[search.own().counts[turn.last.tally][hand]] / turn.mass();
}

}  // namespace

Playout play_out(Search& search, Random& random, Querier& querier,
                 const Querier::Options& options) {
  search.set_optimism(kSampledOptimism);
  const auto hand = static_cast<std::uint32_t>(draw(search.own().odds, random));
  const std::array weights{HandWeight{.hand = hand, .of_upper = 0, .of_lower = 1}};
  double found = 0;
  const auto end = [&](const Ending& ending) -> Playout {
    const auto theirs = draw(std::span(ending.masses).first(ending.slots), random);
    const int count = search.own().counts[ending.claim.tally][hand] + static_cast<int>(theirs);
    return {.found = found, .call = search.payoff_bounds().index(ending, count)};
  };

  for (Turn* turn = &search.root();;) {
    const auto lower = [&] {
      search.refresh();
      return search.values(*turn, kLower)[hand] / turn->mass();
    };
    found -= lower();
    querier.probe({&turn, 1}, options);
    for (int step = 0; turn->own && step < kStepsPerMove; ++step) {
      search.refresh();
      std::vector<Expansion> chosen = expansions(search, *turn, weights, 0);
      keep_best(chosen, kSampledStep);
      expand(chosen, querier, options);
    }
    search.refresh();
    const Search::Option option = search.choices(*turn)[hand];
    Branch* branch = option < 0 ? nullptr : &turn->branches[option];
    if (branch != nullptr && !branch->complete()) {
      querier.ask({Request::everything(*turn, *branch)}, options);
    }
    found += lower();

    if (branch == nullptr) {
      return end({*turn, option == Search::kCalza ? Calling::kCalza : Calling::kChallenge});
    }
    const std::size_t row = draw_move(*turn, *branch, random);
    if (row < Branch::kFirstReply) return end({*turn, *branch, row});
    const Reply& reply = branch->replies[row - Branch::kFirstReply];
    const bool closed = !reply.turn;
    if (closed) {
      Request opening = Request::everything(*turn, *branch);
      opening.opens = {reply.made.rung};
      querier.ask({opening}, options);
    }
    turn = reply.turn.get();
    // While it was closed it was worth a challenge. Now calza may be worth more.
    if (closed && turn->own) found += lower() - of_challenge(search, *turn, hand);
  }
}

}  // namespace dudo::auditing
