#include "audit/prospects.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "audit/tuning.hpp"

namespace dudo::auditing {
namespace {

/// A gap under this share of the payoffs is rounding.
constexpr double kClosed = 1e-12;

class Prospector {
 public:
  Prospector(const Search& search, double least)
      : search_(search), stakes_(search.stakes()), least_(least) {}

  void visit(Turn& turn, std::span<const Flow> flow);

  std::vector<Prospect> found;

 private:
  [[nodiscard]] std::vector<std::vector<Flow>> divide(const Turn& turn,
                                                      std::span<const Flow> flow) const;
  void visit(Turn& turn, Branch& branch, std::span<const Flow> flow);
  [[nodiscard]] Doubt doubt_in(const Ending& challenge, double mass,
                               std::span<const Flow> flow) const;
  void offer(const Prospect& prospect) {
    if (prospect.worth() > least_) found.push_back(prospect);
  }

  const Search& search_;
  const Stakes& stakes_;
  double least_;
};

void Prospector::visit(Turn& turn, std::span<const Flow> flow) {
  const auto lower = search_.values(turn, kLower);
  const auto upper = search_.values(turn, kUpper);
  const double scale = std::max(std::abs(stakes_.worst(kLower)), std::abs(stakes_.best(kUpper)));
  const double mass = turn.mass();
  std::vector<Flow> unsettled;
  double most = 0;
  for (const Flow& part : flow) {
    const double gap = upper[part.hand] - lower[part.hand];
    if (gap <= kClosed * scale * mass) continue;
    unsettled.push_back(part);
    most += (part.hopeful * std::min(gap, mass * stakes_.spread(kUpper))) +
            (part.careful * std::min(gap, mass * stakes_.spread(kLower)));
  }
  if (most <= least_ * static_cast<double>(turn.asked().helpings[1].end)) return;
  const auto by_branch = turn.own ? divide(turn, unsettled) : std::vector(1, unsettled);
  for (std::size_t at = 0; at < by_branch.size(); ++at) {
    if (!by_branch[at].empty()) visit(turn, turn.branches[at], by_branch[at]);
  }
}

/// The flow into each branch of one of the exploiter's turns. Each hand's is shared among the
/// options that are near the best, since any of them may take its place.
std::vector<std::vector<Flow>> Prospector::divide(const Turn& turn,
                                                  std::span<const Flow> flow) const {
  const auto lower = search_.values(turn, kLower);
  const auto upper = search_.values(turn, kUpper);
  const auto guess = search_.values(turn, kGuess);
  const std::size_t width = upper.size();
  const double mass = turn.mass();
  std::vector<Doubt> near_best(width);
  for (const Flow& part : flow) {
    const auto hand = part.hand;
    const double most = (upper[hand] - lower[hand]) / 2;
    near_best[hand] = {upper[hand] - std::min(most, kNearBest * mass * stakes_.spread(kUpper)),
                       guess[hand] - std::min(most, kNearGuess * mass * stakes_.spread(kGuess))};
  }

  std::vector<Doubt> totals(width);
  std::vector<std::vector<Flow>> by_branch(turn.branches.size());
  search_.for_each_option(turn, [&](Search::Option option, std::span<const double> worth) {
    for (const auto [hand, hopeful, careful] : flow) {
      const Doubt share{std::max(0.0, worth[(kUpper * width) + hand] - near_best[hand].hopeful),
                        std::max(0.0, worth[(kGuess * width) + hand] - near_best[hand].careful)};
      totals[hand] += share;
      const Flow taken{hand, hopeful * share.hopeful, careful * share.careful};
      if (option >= 0 && taken.hopeful + taken.careful > 0) by_branch[option].push_back(taken);
    }
  });
  for (auto& taken : by_branch) {
    for (auto& [hand, hopeful, careful] : taken) {
      if (hopeful > 0) hopeful /= totals[hand].hopeful;
      if (careful > 0) careful /= totals[hand].careful;
    }
  }
  return by_branch;
}

void Prospector::visit(Turn& turn, Branch& branch, std::span<const Flow> flow) {
  const Holding& asked = turn.asked();
  const double others = turn.mass(turn.decider);
  Doubt at_stake;  // For each unit of the weight of hands that nothing is known of.
  for (const Flow& part : flow) {
    at_stake +=
        Doubt{part.hopeful * stakes_.spread(kUpper), part.careful * stakes_.spread(kLower)} *
        others;
  }
  if (!branch.complete()) {
    const Inquiry next = Inquiry::next_helping(turn, branch);
    const double queries = static_cast<double>(next.hands().size()) + kQueriesPerQuestion;
    offer({at_stake * (branch.doubt - asked.helpings[next.upto].left), queries, &turn, &branch,
           kNoRung});
  }

  const bool answered = search_.answers(turn);
  const auto hands = static_cast<double>(asked.entries.size());
  const double stretch = asked.total() / (asked.total() - branch.doubt);
  const double probed = stretch * static_cast<double>(asked.helpings[1].end) / hands;
  for (std::size_t at = 0; at < branch.replies.size(); ++at) {
    const Reply& reply = branch.replies[at];
    if (reply.turn) visit(*reply.turn, flow);
    if (reply.turn || search_.is_dead_end(turn, reply)) continue;
    const int questions = answered ? turn.position.end_rung() - reply.said.rung - 1 : 1;
    const double queries = hands + (questions * ((probed * reply.hands) + kQueriesPerQuestion));
    Doubt doubt = at_stake * reply.mass;
    if (stretch * doubt.total() <= least_ * queries) continue;
    if (answered) {
      doubt = doubt_in({turn, branch, Branch::kFirstReply + at}, others * reply.mass, flow);
      if (doubt.total() <= kClosed * at_stake.total() * reply.mass) continue;
    }
    offer({doubt * stretch, queries, &turn, &branch, reply.said.rung});
  }
}

/// The room between what the challenge of a reply earns and the best payoff.
Doubt Prospector::doubt_in(const Ending& challenge, double mass, std::span<const Flow> flow) const {
  const ByOwnCount upper = stakes_.by_count(kUpper, challenge);
  const ByOwnCount lower = stakes_.by_count(kLower, challenge);
  const auto& counts = search_.own().counts[challenge.claim.tally];
  Doubt doubt;
  for (const auto [hand, hopeful, careful] : flow) {
    doubt += {hopeful * ((stakes_.best(kUpper) * mass) - upper[counts[hand]]),
              careful * ((stakes_.best(kLower) * mass) - lower[counts[hand]])};
  }
  return doubt;
}

}  // namespace

std::vector<Flow> whole_flow(const Search& search, Doubt weight) {
  std::vector<Flow> flow;
  for (std::uint32_t hand = 0; const double odds : search.own().odds) {
    flow.push_back({hand++, odds * weight.hopeful, odds * weight.careful});
  }
  return flow;
}

std::vector<Prospect> prospects(const Search& search, Turn& turn, std::span<const Flow> flow,
                                double least) {
  Prospector prospector(search, least);
  prospector.visit(turn, flow);
  return std::move(prospector.found);
}

bool keep_best(std::vector<Prospect>& found, double budget) {
  std::ranges::stable_sort(found, std::greater{}, &Prospect::worth);
  auto end = found.begin();
  for (; end != found.end() && budget > 0; ++end) budget -= end->queries;
  found.erase(end, found.end());
  return budget <= 0;
}

void pursue(std::span<const Prospect> chosen, Interview& interview, const Interview::Terms& terms) {
  std::vector<Inquiry> inquiries;
  std::unordered_map<const Branch*, std::size_t> places;
  for (const auto& [doubt, queries, turn, branch, reply] : chosen) {
    const auto [place, fresh] = places.try_emplace(branch, inquiries.size());
    if (reply == kNoRung) {
      if (fresh) inquiries.push_back(Inquiry::next_helping(*turn, *branch));
      continue;
    }
    if (fresh) inquiries.emplace_back();
    Inquiry& inquiry = inquiries[place->second];
    if (inquiry.opens.empty()) inquiry = Inquiry::everything(*turn, *branch);
    inquiry.opens.push_back(reply);
  }
  interview.probe(interview.ask(std::move(inquiries), terms), terms);
}

}  // namespace dudo::auditing
