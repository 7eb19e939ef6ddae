#include "dudo/lp/sequence_form.hpp"

#include <string>

#include "dudo/support/error.hpp"

namespace dudo {
namespace {

constexpr std::size_t kMostShowdowns = std::size_t{1} << 26;
constexpr int kMostTreeClaims = 24;

}  // namespace

Showdowns::Showdowns(const Round& round)
    : claims_(round.ladder().size()),
      openers_(round.hands(Player::kOpener).size()),
      responders_(round.hands(Player::kResponder).size()) {
  const std::size_t size = kPlayers.size() * claims_ * openers_ * responders_;
  if (size > kMostShowdowns) {
    throw TooLargeError("this round has " + std::to_string(size) +
                        " showdowns, and a table of them holds at most 2^26");
  }
  payoffs_.reserve(size);
  for (const Player claimant : kPlayers) {
    for (int rung = 0; rung < round.ladder().size(); ++rung) {
      const Face face = round.ladder().claim(rung).face;
      for (const int openers : round.hands(Player::kOpener).counts(face)) {
        for (const int responders : round.hands(Player::kResponder).counts(face)) {
          payoffs_.push_back(round.payoff(Player::kOpener, claimant, rung, openers + responders));
        }
      }
    }
  }
}

PublicTree::PublicTree(const Ladder& ladder) {
  if (ladder.size() > kMostTreeClaims) {
    throw TooLargeError("the public tree of this round has about 2^" +
                        std::to_string(ladder.size()) + " nodes, and the limit is 2^" +
                        std::to_string(kMostTreeClaims));
  }
  for (std::size_t node = 0; node < rung.size(); ++node) {
    first_child.push_back(static_cast<std::int32_t>(rung.size()));
    for (int next = rung[node] + 1; next < ladder.size(); ++next) {
      if (!ladder.may_follow(rung[node], next)) continue;
      parent.push_back(static_cast<std::int32_t>(node));
      rung.push_back(static_cast<Rung>(next));
      depth.push_back(static_cast<std::int8_t>(depth[node] + 1));
    }
  }
  first_child.push_back(static_cast<std::int32_t>(rung.size()));
}

}  // namespace dudo
