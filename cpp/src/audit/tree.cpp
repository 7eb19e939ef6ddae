#include "audit/tree.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "audit/tuning.hpp"
#include "dudo/game/hands.hpp"
#include "dudo/support/error.hpp"
#include "kernels/showdown.hpp"

namespace dudo::auditing {
namespace {

/// Five dice with twelve faces make 4,368 hands.
constexpr int kMostHands = 5000;

}  // namespace

Deal::Deal(const Rules& rules, int dice) : slots(dice + 1) {
  if (dice == 0) {
    hands = {Hand()};
    odds = {1};
  } else {
    const Hands all(rules, dice);
    if (all.size() > kMostHands) {
      throw TooLargeError("an audit takes at most " + std::to_string(kMostHands) +
                          " hands for each player, as any five dice have, not " +
                          std::to_string(all.size()) +
                          "; a simulation estimates how a bot fares at any size");
    }
    for (int hand = 0; hand < all.size(); ++hand) hands.emplace_back(rules, all.hand(hand));
    odds.assign(all.probabilities().begin(), all.probabilities().end());
  }
  const std::size_t padding = kernels::kHandPadding;
  const auto add_tallies = [&](const Rules& counting) {
    for (int face = 1; face <= rules.faces; ++face) {
      auto& row = counts.emplace_back();
      for (const Hand hand : hands) row.push_back(hand.count(counting, face_of(face)));
      row.resize((hands.size() + padding - 1) / padding * padding);
    }
  };
  add_tallies(rules);
  if (rules.wild && rules.cancels_wild(*rules.wild)) add_tallies(rules.without_wild());
}

Holding::Holding(const Deal& dealt, std::vector<Entry> weighted)
    : deal(&dealt), entries(std::move(weighted)), sums(dealt.counts.size() * dealt.slots) {
  entries.shrink_to_fit();
  std::ranges::stable_sort(entries, std::greater{}, &Entry::weight);
  std::vector<double> left(entries.size() + 1);
  for (std::size_t at = entries.size(); at-- > 0;) {
    const auto [hand, weight] = entries[at];
    left[at] = left[at + 1] + weight;
    for (std::size_t tally = 0; tally < dealt.counts.size(); ++tally) {
      sums[(tally * dealt.slots) + dealt.counts[tally][hand]] += weight;
    }
  }
  helpings.push_back({.end = 0, .left = left[0]});
  for (std::size_t end = 1; end <= entries.size(); ++end) {
    const bool enough = left[end] <= kLeftByHelping * helpings.back().left &&
                        end >= helpings.back().end + kFewHands && end + kFewHands <= entries.size();
    if (enough || end == entries.size()) helpings.push_back({.end = end, .left = left[end]});
  }
}

Holding Holding::prior(const Deal& dealt) {
  std::vector<Entry> all;
  all.reserve(dealt.odds.size());
  for (std::uint32_t hand = 0; hand < dealt.odds.size(); ++hand) {
    all.push_back({hand, dealt.odds[hand]});
  }
  return {dealt, std::move(all)};
}

Said Said::at(const Position& position, Rung rung) {
  const Rules& rules = position.rules();
  const Face face = position.ladder().claim(rung).face;
  const bool cancelled = rules.wild != position.match_rules().wild || rules.cancels_wild(face);
  return {.rung = rung,
          .tally = static_cast<std::uint8_t>(number(face) - 1 + (cancelled ? rules.faces : 0)),
          .claimant = static_cast<std::uint8_t>(position.player())};
}

Turn::Turn(const Position& start, std::span<const Holding* const> held) : position(start) {
  std::ranges::copy(held, holdings.begin());
  sprout();
}

Turn::Turn(Turn& above, const Branch& branch, Said reply, Holding hands)
    : position(above.position_of(branch)),
      last(reply),
      parent(&above),
      claimants(std::move(hands)),
      holdings(above.holdings) {
  position.claim(position.ladder().claim(reply.rung));
  holdings[above.decider] = &claimants;
  sprout();
}

void Turn::sprout() {
  own = holdings[position.player()] == nullptr;
  decider = own ? position.next_seat(position.player()) : position.player();
  const auto add = [&](Said said) { branches.push_back({.last = said, .doubt = asked().total()}); };
  if (!own) return add(last);
  branches.reserve(position.end_rung() - position.last_rung() - 1);
  for (auto rung = static_cast<Rung>(position.end_rung() - 1); rung > last.rung; --rung) {
    if (position.may_claim(rung)) add(Said::at(position, rung));
  }
}

Position Turn::position_of(const Branch& branch) const {
  Position after = position;
  if (own) after.claim(position.ladder().claim(branch.last.rung));
  return after;
}

double Turn::mass(Seat except) const {
  double product = 1;
  for (Seat seat = 0; seat < position.players(); ++seat) {
    if (seat != except && holdings[seat] != nullptr) product *= holdings[seat]->total();
  }
  return product;
}

void Turn::mark_stale() {
  stale = true;
  for (Turn* above = parent; above != nullptr && !above->stale; above = above->parent) {
    above->stale = true;
  }
}

}  // namespace dudo::auditing
