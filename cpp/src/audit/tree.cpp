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

HandSet::HandSet(const Rules& rules, int dice) : slots(dice + 1) {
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

HandRange::HandRange(const HandSet& hands_of_seat, std::vector<Entry> weighted)
    : hand_set(&hands_of_seat),
      entries(std::move(weighted)),
      sums(hands_of_seat.counts.size() * hands_of_seat.slots) {
  entries.shrink_to_fit();
  std::ranges::stable_sort(entries, std::greater{}, &Entry::weight);
  std::vector<double> left(entries.size() + 1);
  for (std::size_t at = entries.size(); at-- > 0;) {
    const auto [hand, weight] = entries[at];
    left[at] = left[at + 1] + weight;
    for (std::size_t tally = 0; tally < hands_of_seat.counts.size(); ++tally) {
      sums[(tally * hands_of_seat.slots) + hands_of_seat.counts[tally][hand]] += weight;
    }
  }
  chunks.push_back({.end = 0, .left = left[0]});
  for (std::size_t end = 1; end <= entries.size(); ++end) {
    const bool enough = left[end] <= kLeftByChunk * chunks.back().left &&
                        end >= chunks.back().end + kFewHands && end + kFewHands <= entries.size();
    if (enough || end == entries.size()) chunks.push_back({.end = end, .left = left[end]});
  }
}

HandRange HandRange::prior(const HandSet& hands_of_seat) {
  std::vector<Entry> all;
  all.reserve(hands_of_seat.odds.size());
  for (std::uint32_t hand = 0; hand < hands_of_seat.odds.size(); ++hand) {
    all.push_back({hand, hands_of_seat.odds[hand]});
  }
  return {hands_of_seat, std::move(all)};
}

MadeClaim MadeClaim::at(const Position& position, Rung rung) {
  const Rules& rules = position.rules();
  const Face face = position.ladder().claim(rung).face;
  const bool cancelled = rules.wild != position.match_rules().wild || rules.cancels_wild(face);
  return {.rung = rung,
          .tally = static_cast<std::uint8_t>(number(face) - 1 + (cancelled ? rules.faces : 0)),
          .claimant = static_cast<std::uint8_t>(position.player())};
}

Turn::Turn(const Position& start, std::span<const HandRange* const> held) : position(start) {
  std::ranges::copy(held, ranges.begin());
  add_branches();
}

Turn::Turn(Turn& above, const Branch& branch, MadeClaim reply, HandRange hands)
    : position(above.position_of(branch)),
      last(reply),
      parent(&above),
      claimants(std::move(hands)),
      ranges(above.ranges) {
  position.claim(position.ladder().claim(reply.rung));
  ranges[above.decider] = &claimants;
  add_branches();
}

void Turn::add_branches() {
  own = ranges[position.player()] == nullptr;
  decider = own ? position.next_seat(position.player()) : position.player();
  const auto add = [&](MadeClaim made) {
    branches.push_back({.last = made, .uncertainty = asked().total()});
  };
  if (!own) return add(last);
  branches.reserve(position.end_rung() - position.last_rung() - 1);
  for (auto rung = static_cast<Rung>(position.end_rung() - 1); rung > last.rung; --rung) {
    if (position.may_claim(rung)) add(MadeClaim::at(position, rung));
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
    if (seat != except && ranges[seat] != nullptr) product *= ranges[seat]->total();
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
