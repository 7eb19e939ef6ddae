#include "audit/expansions.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "audit/tuning.hpp"

namespace dudo::auditing {
namespace {

/// A gap under this share of the payoffs is rounding.
constexpr double kClosed = 1e-12;

class ExpansionFinder {
 public:
  ExpansionFinder(const Search& search, double least)
      : search_(search), payoff_bounds_(search.payoff_bounds()), least_(least) {}

  void visit(Turn& turn, std::span<const HandWeight> weights);

  std::vector<Expansion> found;

 private:
  [[nodiscard]] std::vector<std::vector<HandWeight>> divide(
      const Turn& turn, std::span<const HandWeight> weights) const;
  void visit(Turn& turn, Branch& branch, std::span<const HandWeight> weights);
  [[nodiscard]] Uncertainty uncertainty_in(const Ending& challenge, double mass,
                                           std::span<const HandWeight> weights) const;
  void offer(const Expansion& expansion) {
    if (expansion.worth() > least_) found.push_back(expansion);
  }

  const Search& search_;
  const PayoffBounds& payoff_bounds_;
  double least_;
};

void ExpansionFinder::visit(Turn& turn, std::span<const HandWeight> weights) {
  const auto lower = search_.values(turn, kLower);
  const auto upper = search_.values(turn, kUpper);
  const double scale =
      std::max(std::abs(payoff_bounds_.worst(kLower)), std::abs(payoff_bounds_.best(kUpper)));
  const double mass = turn.mass();
  std::vector<HandWeight> unsettled;
  double most = 0;
  for (const HandWeight& part : weights) {
    const double gap = upper[part.hand] - lower[part.hand];
    if (gap <= kClosed * scale * mass) continue;
    unsettled.push_back(part);
    most += (part.of_upper * std::min(gap, mass * payoff_bounds_.spread(kUpper))) +
            (part.of_lower * std::min(gap, mass * payoff_bounds_.spread(kLower)));
  }
  if (most <= least_ * static_cast<double>(turn.asked().chunks[1].end)) return;
  const auto by_branch = turn.own ? divide(turn, unsettled) : std::vector(1, unsettled);
  for (std::size_t at = 0; at < by_branch.size(); ++at) {
    if (!by_branch[at].empty()) visit(turn, turn.branches[at], by_branch[at]);
  }
}

/// The weight that goes into each branch of one of the exploiter's turns. Each hand's is shared
/// among the options that are near the best, since any of them may take its place.
std::vector<std::vector<HandWeight>> ExpansionFinder::divide(
    const Turn& turn, std::span<const HandWeight> weights) const {
  const auto lower = search_.values(turn, kLower);
  const auto upper = search_.values(turn, kUpper);
  const auto guess = search_.values(turn, kGuess);
  const std::size_t width = upper.size();
  const double mass = turn.mass();
  std::vector<Uncertainty> near_best(width);
  for (const HandWeight& part : weights) {
    const auto hand = part.hand;
    const double most = (upper[hand] - lower[hand]) / 2;
    near_best[hand] = {
        upper[hand] - std::min(most, kNearBest * mass * payoff_bounds_.spread(kUpper)),
        guess[hand] - std::min(most, kNearGuess * mass * payoff_bounds_.spread(kGuess))};
  }

  std::vector<Uncertainty> totals(width);
  std::vector<std::vector<HandWeight>> by_branch(turn.branches.size());
  search_.for_each_option(turn, [&](Search::Option option, std::span<const double> worth) {
    for (const auto [hand, of_upper, of_lower] : weights) {
      const Uncertainty share{
          std::max(0.0, worth[(kUpper * width) + hand] - near_best[hand].of_upper),
          std::max(0.0, worth[(kGuess * width) + hand] - near_best[hand].of_lower)};
      totals[hand] += share;
      const HandWeight taken{hand, of_upper * share.of_upper, of_lower * share.of_lower};
      if (option >= 0 && taken.of_upper + taken.of_lower > 0) by_branch[option].push_back(taken);
    }
  });
  for (auto& taken : by_branch) {
    for (auto& [hand, of_upper, of_lower] : taken) {
      if (of_upper > 0) of_upper /= totals[hand].of_upper;
      if (of_lower > 0) of_lower /= totals[hand].of_lower;
    }
  }
  return by_branch;
}

void ExpansionFinder::visit(Turn& turn, Branch& branch, std::span<const HandWeight> weights) {
  const HandRange& asked = turn.asked();
  const double others = turn.mass(turn.decider);
  Uncertainty at_stake;  // For each unit of the weight of hands that nothing is known of.
  for (const HandWeight& part : weights) {
    at_stake += Uncertainty{part.of_upper * payoff_bounds_.spread(kUpper),
                            part.of_lower * payoff_bounds_.spread(kLower)} *
                others;
  }
  if (!branch.complete()) {
    const Request next = Request::next_chunk(turn, branch);
    const double queries = static_cast<double>(next.hands().size()) + kQueriesPerQuestion;
    offer({at_stake * (branch.uncertainty - asked.chunks[next.upto].left), queries, &turn, &branch,
           kNoRung});
  }

  const bool answered = search_.answers(turn);
  const auto hands = static_cast<double>(asked.entries.size());
  const double scale_up = asked.total() / (asked.total() - branch.uncertainty);
  const double probed = scale_up * static_cast<double>(asked.chunks[1].end) / hands;
  for (std::size_t at = 0; at < branch.replies.size(); ++at) {
    const Reply& reply = branch.replies[at];
    if (reply.turn) visit(*reply.turn, weights);
    if (reply.turn || search_.is_dead_end(turn, reply)) continue;
    const int questions = answered ? turn.position.end_rung() - reply.made.rung - 1 : 1;
    const double queries = hands + (questions * ((probed * reply.hands) + kQueriesPerQuestion));
    Uncertainty uncertainty = at_stake * reply.mass;
    if (scale_up * uncertainty.total() <= least_ * queries) continue;
    if (answered) {
      uncertainty =
          uncertainty_in({turn, branch, Branch::kFirstReply + at}, others * reply.mass, weights);
      if (uncertainty.total() <= kClosed * at_stake.total() * reply.mass) continue;
    }
    offer({uncertainty * scale_up, queries, &turn, &branch, reply.made.rung});
  }
}

/// The room between what the challenge of a reply earns and the best payoff.
Uncertainty ExpansionFinder::uncertainty_in(const Ending& challenge, double mass,
                                            std::span<const HandWeight> weights) const {
  const ByCount upper = payoff_bounds_.by_count(kUpper, challenge);
  const ByCount lower = payoff_bounds_.by_count(kLower, challenge);
  const auto& counts = search_.own().counts[challenge.claim.tally];
  Uncertainty uncertainty;
  for (const auto [hand, of_upper, of_lower] : weights) {
    uncertainty += {of_upper * ((payoff_bounds_.best(kUpper) * mass) - upper[counts[hand]]),
                    of_lower * ((payoff_bounds_.best(kLower) * mass) - lower[counts[hand]])};
  }
  return uncertainty;
}

}  // namespace

std::vector<HandWeight> root_weights(const Search& search, Uncertainty weight) {
  std::vector<HandWeight> weights;
  for (std::uint32_t hand = 0; const double odds : search.own().odds) {
    weights.push_back({hand++, odds * weight.of_upper, odds * weight.of_lower});
  }
  return weights;
}

std::vector<Expansion> expansions(const Search& search, Turn& turn,
                                  std::span<const HandWeight> weights, double least) {
  ExpansionFinder finder(search, least);
  finder.visit(turn, weights);
  return std::move(finder.found);
}

bool keep_best(std::vector<Expansion>& found, double budget) {
  std::ranges::stable_sort(found, std::greater{}, &Expansion::worth);
  auto end = found.begin();
  for (; end != found.end() && budget > 0; ++end) budget -= end->queries;
  found.erase(end, found.end());
  return budget <= 0;
}

void expand(std::span<const Expansion> chosen, Querier& querier, const Querier::Options& options) {
  std::vector<Request> requests;
  std::unordered_map<const Branch*, std::size_t> places;
  for (const auto& [uncertainty, queries, turn, branch, reply] : chosen) {
    const auto [place, fresh] = places.try_emplace(branch, requests.size());
    if (reply == kNoRung) {
      if (fresh) requests.push_back(Request::next_chunk(*turn, *branch));
      continue;
    }
    if (fresh) requests.emplace_back();
    Request& request = requests[place->second];
    if (request.opens.empty()) request = Request::everything(*turn, *branch);
    request.opens.push_back(reply);
  }
  querier.probe(querier.ask(std::move(requests), options), options);
}

}  // namespace dudo::auditing
