#include "audit/search.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>
#include <numeric>
#include <utility>

namespace dudo::auditing {

Search::Search(const Position& start, Seat seat, std::span<const HandRange* const> priors)
    : seat_(seat),
      no_dice_(seat == kNoSeat ? std::make_unique<HandSet>(start.rules(), 0) : nullptr),
      own_(seat == kNoSeat ? no_dice_.get() : priors[seat]->hand_set),
      width_(own_->counts.front().size()),
      payoff_bounds_(start, seat, static_cast<int>(own_->slots) - 1) {
  std::vector held(priors.begin(), priors.end());
  if (seat != kNoSeat) held[seat] = nullptr;
  root_ = std::make_unique<Turn>(start, held);
}

void Search::refresh(std::span<const Bounds> worth) { back_up(*root_, payoff_bounds_.set(worth)); }

void Search::set_optimism(double share) {
  // The more players there are, the likelier it is that another loses.
  const double optimism = 1 - ((1 - share) / (root_->position.players() - 1));
  if (std::exchange(optimism_, optimism) != optimism) back_up(*root_, true);
}

Bounds Search::bounds() const {
  const auto mean = [&](Side side) {
    return std::inner_product(own_->odds.begin(), own_->odds.end(), values(*root_, side).begin(),
                              0.0);
  };
  return {.lower = mean(kLower), .upper = mean(kUpper)};
}

void Search::back_up(Turn& turn, bool all) {
  if (!all && !turn.stale) return;
  for (const Branch& branch : turn.branches) {
    for (const Reply& reply : branch.replies) {
      if (reply.turn) back_up(*reply.turn, all);
    }
  }
  turn.values.assign(kSides.size() * width_, std::numeric_limits<double>::lowest());
  for_each_option(turn, [&](Option /*option*/, std::span<const double> worth) {
    std::ranges::transform(turn.values, worth, turn.values.begin(),
                           [](double best, double next) { return std::max(best, next); });
  });
  turn.stale = false;

  // A bot moves only in its turn, so calza out of turn is no part of the lower bound.
  if (!turn.own && turn.position.may_calza(seat_)) {
    const ByCount table = payoff_bounds_.by_count(kUpper, Ending(turn, Calling::kCalzaOutOfTurn));
    kernels_.max_lookup(&turn.values[kUpper * width_], table.data(), static_cast<int>(own_->slots),
                        own_->counts[turn.last.tally].data(), static_cast<int>(width_));
  }
}

void Search::for_each_option(
    const Turn& turn, const std::function<void(Option, std::span<const double>)>& see) const {
  std::vector<double> worth(kSides.size() * width_);
  const auto call = [&](Option option, Calling calling) {
    std::ranges::fill(worth, 0);
    const Ending ending(turn, calling);
    for (const Side side : kSides)
      add(worth, side, turn.last.tally, payoff_bounds_.by_count(side, ending));
    see(option, worth);
  };
  if (turn.own && turn.position.may_challenge()) call(kChallenge, Calling::kChallenge);
  for (Option option = 0; const Branch& branch : turn.branches) {
    evaluate(turn, branch, worth);
    see(option++, worth);
  }
  if (turn.own && turn.position.may_calza()) call(kCalza, Calling::kCalza);
}

void Search::add(std::span<double> worth, Side side, int tally, const ByCount& table) const {
  kernels_.add_lookup(&worth[side * width_], table.data(), static_cast<int>(own_->slots),
                      own_->counts[tally].data(), static_cast<int>(width_));
}

bool Search::is_dead_end(const Turn& turn, const Reply& reply) const {
  const Position& position = turn.position;
  return answers(turn) && reply.made.rung + 1 == position.end_rung() &&
         !position.rules().allows_calza(position.players());
}

void Search::evaluate(const Turn& turn, const Branch& branch, std::span<double> worth) const {
  // Showdowns on one tally add up to one table.
  std::array<std::array<ByCount, kMaxTallies>, kSides.size()> tables;  // NOLINT(*-member-init)
  std::array<unsigned, kSides.size()> used{};
  const auto count = [&](Side side, int tally, const ByCount& table, double share) {
    if ((used[side] >> tally & 1U) == 0) tables[side][tally] = {};
    used[side] |= 1U << tally;
    for (std::size_t own = 0; own < own_->slots; ++own)
      tables[side][tally][own] += share * table[own];
  };
  // The guess takes the unknown hands to play as the others do.
  const double known = turn.asked().total() - branch.uncertainty;
  const double scale_up = known > branch.uncertainty / 4 ? turn.asked().total() / known : 1;
  const auto count_row = [&](std::size_t row, bool closed) {
    const Ending ending(turn, branch, row);
    const ByCount lower = payoff_bounds_.by_count(kLower, ending);
    count(kLower, ending.claim.tally, lower, 1);
    count(kGuess, ending.claim.tally, lower, closed ? scale_up * (1 - optimism_) : scale_up);
    if (!closed) count(kUpper, ending.claim.tally, payoff_bounds_.by_count(kUpper, ending), 1);
  };

  if (branch.chunk > 0 && branch.last.rung != kNoRung) {
    count_row(Branch::kChallenges, false);
    if (turn.position.rules().allows_calza(turn.position.players())) {
      count_row(Branch::kCallsCalza, false);
    }
  }
  double closed = 0;
  for (std::size_t row = Branch::kFirstReply; const Reply& reply : branch.replies) {
    const bool dead_end = is_dead_end(turn, reply);
    if (!reply.turn && answers(turn)) count_row(row, !dead_end);
    if (!reply.turn && !dead_end) closed += reply.mass;
    ++row;
  }

  const double others = turn.mass(turn.decider);
  const double unanswered = answers(turn) ? 0 : closed;
  const double above = scale_up * closed + (scale_up == 1 ? branch.uncertainty : 0);
  const double below = scale_up * unanswered + (scale_up == 1 ? branch.uncertainty : 0);
  const std::array unknown{(branch.uncertainty + unanswered) * payoff_bounds_.worst(kLower),
                           (branch.uncertainty + closed) * payoff_bounds_.best(kUpper),
                           (optimism_ * above * payoff_bounds_.best(kGuess)) +
                               ((1 - optimism_) * below * payoff_bounds_.worst(kGuess))};
  for (const Side side : kSides) {
    std::ranges::fill(worth.subspan(side * width_, width_), others * unknown[side]);
    for (unsigned rest = used[side]; rest != 0; rest &= rest - 1) {
      add(worth, side, std::countr_zero(rest), tables[side][std::countr_zero(rest)]);
    }
  }
  for (const Reply& reply : branch.replies) {
    if (reply.turn) std::ranges::transform(worth, reply.turn->values, worth.begin(), std::plus{});
  }
}

std::vector<Search::Option> Search::choices(const Turn& turn) const {
  std::vector<Option> chosen(own_->hands.size());
  std::vector<double> best(chosen.size(), std::numeric_limits<double>::lowest());
  for_each_option(turn, [&](Option option, std::span<const double> worth) {
    for (std::size_t hand = 0; hand < chosen.size(); ++hand) {
      if (worth[hand] <= best[hand]) continue;
      best[hand] = worth[hand];
      chosen[hand] = option;
    }
  });
  return chosen;
}

/// Shows which hands take each option, at every turn that is reached with more than `least` odds.
void Search::follow(const Turn& turn, std::span<const std::uint32_t> hands, double least,
                    const Follower& see) const {
  double odds = 0;
  for (const auto hand : hands) odds += own_->odds[hand];
  if (odds * turn.mass() < least) return;
  const std::vector<Option> chosen = choices(turn);
  std::map<Option, std::vector<std::uint32_t>> takers;
  for (const auto hand : hands) takers[chosen[hand]].push_back(hand);
  for (const auto& [option, taking] : takers) see(turn, option, taking);
  for (const auto& [option, taking] : takers) {
    if (option < 0) continue;
    for (const Reply& reply : turn.branches[option].replies) {
      if (reply.turn) follow(*reply.turn, taking, least, see);
    }
  }
}

void Search::follow(double least, const Follower& see) const {
  std::vector<std::uint32_t> all(own_->hands.size());
  std::iota(all.begin(), all.end(), 0);
  follow(*root_, all, least, see);
}

void Search::write(Exploiter& exploiter) const {
  std::map<const Turn*, std::vector<Exploiter::Move>> moves;
  follow(0, [&](const Turn& turn, Option option, std::span<const std::uint32_t> hands) {
    if (!turn.own || option == kChallenge) return;
    const auto calza = static_cast<Rung>(turn.position.ladder().size());
    const Rung rung = option == kCalza ? calza : turn.branches[option].last.rung;
    for (const auto hand : hands) moves[&turn].emplace_back(own_->hands[hand].bits(), rung);
  });
  for (auto& [turn, made] : moves) exploiter.set(turn->position, std::move(made));
}

std::vector<double> Search::endings() const {
  constexpr double kLeastOdds = 1e-3;
  std::vector<double> odds(payoff_bounds_.calls().size());
  follow(kLeastOdds, [&](const Turn& turn, Option option, std::span<const std::uint32_t> hands) {
    const auto end = [&](const Ending& ending) {
      ByCount own{};
      for (const auto hand : hands) own[own_->counts[ending.claim.tally][hand]] += own_->odds[hand];
      for (int theirs = 0; theirs < ending.slots; ++theirs) {
        if (ending.masses[theirs] == 0) continue;
        double* const at = &odds[payoff_bounds_.index(ending, theirs)];
        for (std::size_t count = 0; count < own_->slots; ++count) {
          at[count] += own[count] * ending.masses[theirs];
        }
      }
    };
    if (option < 0) return end({turn, option == kCalza ? Calling::kCalza : Calling::kChallenge});
    const Branch& branch = turn.branches[option];
    if (branch.chunk == 0) return;
    for (std::size_t row = 0; row < Branch::kFirstReply + branch.replies.size(); ++row) {
      if (row >= Branch::kFirstReply && branch.replies[row - Branch::kFirstReply].turn) continue;
      end({turn, branch, row});
    }
  });
  return odds;
}

}  // namespace dudo::auditing
