#include "evaluate/audit_search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <set>
#include <utility>

#include "dudo/support/error.hpp"

namespace dudo {
namespace {

/// The work of opening a turn, apart from the policy's, in rows of the policy.
constexpr std::size_t kRowsPerTurn = 64;
/// A step opens turns down to this share of the worth of the best one.
constexpr double kLeastWorth = 0.1;
/// A step asks for up to this share of all the rows so far, so that choosing stays cheap.
constexpr std::uint64_t kGrowthDivisor = 16;
constexpr std::size_t kRowsPerGroup = 4 * kRowsPerBatch;
/// A gap under this share of the payoffs is rounding.
constexpr double kClosed = 1e-13;
/// How far two answers to one question may differ, as batches of 32-bit floats do.
constexpr double kRepeatTolerance = 1e-3;

Bounds payoff_range(const Round& round, Player player) {
  const auto [least, most] = round.payoff_range();
  return player == Player::kOpener ? Bounds{least, most} : Bounds{-most, -least};
}

}  // namespace

AuditSearch::AuditSearch(const Round& round, Player player, const Policy& policy)
    : round_(round),
      spots_(round.spots()),
      player_(player),
      own_(round.hands(player)),
      theirs_(round.hands(other(player))),
      policy_(policy),
      showdown_(round, player),
      slots_(own_.dice() + 1),
      width_(round.num_actions()),
      best_payoff_(payoff_range(round, player).upper),
      bounds_(payoff_range(round, player)) {}

void AuditSearch::grow(std::function<bool()> may_go_on) {
  may_go_on_ = std::move(may_go_on);
  const std::size_t old_turns = turns_.size();
  if (turns_.empty()) {
    std::vector<Turn> fresh(1);
    fresh[0].parent.turn = -1;
    fresh[0].asked.hands.resize(theirs_.size());
    std::iota(fresh[0].asked.hands.begin(), fresh[0].asked.hands.end(), 0);
    fresh[0].reach.assign(theirs_.probabilities().begin(), theirs_.probabilities().end());
    if (!find_branches(fresh)) return;
    adopt(std::move(fresh[0]));
  } else {
    const std::vector<Candidate> chosen = choose();
    finished_ = chosen.empty();
    for (std::span rest = chosen; !rest.empty();) {
      std::size_t size = 0;
      for (std::size_t rows = 0; size < rest.size() && rows < kRowsPerGroup; ++size) {
        rows += rest[size].rows;
      }
      std::vector<Turn> fresh;
      if (!find_reach(rest.first(size), fresh) || !find_branches(fresh)) break;
      for (Turn& turn : fresh) adopt(std::move(turn));
      rest = rest.subspan(size);
    }
  }

  // A turn comes after its parent, so the highest index is always ready.
  std::set<std::int32_t, std::greater<>> stale;
  for (std::size_t index = old_turns; index < turns_.size(); ++index) {
    stale.insert(turns_[index].parent.turn);
  }
  while (!stale.empty() && *stale.begin() >= 0) {
    Turn& turn = turns_[stale.extract(stale.begin()).value()];
    back_up(turn);
    stale.insert(turn.parent.turn);
  }
  const auto mean = [&](Side side) {
    const auto odds = own_.probabilities();
    return std::inner_product(odds.begin(), odds.end(), turns_[0].values[side].begin(), 0.0);
  };
  bounds_ = {.lower = mean(kLower), .upper = mean(kUpper)};
}

bool AuditSearch::ask_all(std::span<const Question> questions, const Answer& answer) {
  for (std::size_t next = 0; next < questions.size();) {
    if (!may_go_on_()) return false;
    std::size_t end = next;
    std::size_t rows = 0;
    while (end < questions.size() && rows < kRowsPerBatch) rows += questions[end++].hands.size();
    const std::vector<double> table = ask(round_, policy_, questions.subspan(next, end - next));
    queries_ += rows;
    for (const double* row = table.data(); next < end; ++next) {
      answer(next, row);
      row += questions[next].hands.size() * width_;
    }
  }
  return true;
}

// Closed turns far outnumber open ones, so their reach is not kept, but asked for again.
bool AuditSearch::find_reach(std::span<const Candidate> chosen, std::vector<Turn>& fresh) {
  std::vector<Question> questions;
  for (const Candidate& candidate : chosen) {
    const Turn& parent = turns_[candidate.link.turn];
    const Rung claim = spots_.rung(parent.branches[candidate.link.branch].spot);
    questions.push_back(parent.asked);
    if (claim != kNoRung) questions.back().history.push_back(claim);
  }
  return ask_all(questions, [&](std::size_t at, const double* rows) {
    const Link link = chosen[at].link;
    const Turn& parent = turns_[link.turn];
    const Reply& reply = parent.branches[link.branch].replies[link.reply];
    const int id = action_id(reply.spot);
    Turn& turn = fresh.emplace_back();
    turn.parent = link;
    turn.spot = reply.spot;
    turn.asked.history = questions[at].history;
    turn.asked.history.push_back(spots_.rung(reply.spot));
    double mass = 0;
    double parents_mass = 0;
    for (std::size_t row = 0; row < parent.reach.size(); ++row) {
      const double reach = parent.reach[row] * rows[(row * width_) + id];
      parents_mass += parent.reach[row];
      mass += reach;
      if (reach == 0) continue;
      turn.asked.hands.push_back(parent.asked.hands[row]);
      turn.reach.push_back(reach);
    }
    if (std::abs(mass - reply.mass) > kRepeatTolerance * parents_mass) {
      throw InputError(
          "the policy gave two different answers for one hand and history; it must return its "
          "probabilities, not a sample of them");
    }
  });
}

bool AuditSearch::find_branches(std::vector<Turn>& fresh) {
  std::vector<Question> questions;
  std::vector<std::pair<const Turn*, Branch*>> asked;
  for (Turn& turn : fresh) {
    const std::array no_move{Spots::Move{.rung = kNoRung, .to = kStart}};
    const bool waits = turn.spot == kStart && player_ == Player::kResponder;
    const auto moves = waits ? std::span(no_move) : spots_.moves(turn.spot);
    turn.branches.reserve(moves.size());
    for (const auto [rung, to] : moves) {
      turn.branches.push_back({.spot = to, .replies = {}, .showdowns = {}});
      if (spots_.is_calza(to)) {
        read_branch(turn, turn.branches.back(), nullptr);
        continue;
      }
      questions.push_back(turn.asked);
      if (!waits) questions.back().history.push_back(rung);
      asked.emplace_back(&turn, &turn.branches.back());
    }
  }
  return ask_all(questions, [&](std::size_t at, const double* rows) {
    read_branch(*asked[at].first, *asked[at].second, rows);
  });
}

// After calza the policy has no turn, and so no rows: all of its hands go to the showdown.
void AuditSearch::read_branch(const Turn& turn, Branch& branch, const double* rows) const {
  // The mass that takes an action, by its count at a spot.
  const auto gather = [&](std::size_t id, Spot spot) {
    const auto counts = round_.counts(other(player_), spots_.tally(spot));
    std::pair<ByCount, std::uint16_t> found{};
    for (std::size_t row = 0; row < turn.reach.size(); ++row) {
      const double reach = turn.reach[row] * (rows == nullptr ? 1 : rows[(row * width_) + id]);
      if (reach == 0) continue;
      found.first[counts[turn.asked.hands[row]]] += reach;
      ++found.second;
    }
    return found;
  };
  for (const auto move : spots_.moves(branch.spot)) {
    const auto [mass, hands] = gather(action_id(move.to), move.to);
    if (hands == 0) continue;
    const double total = std::accumulate(mass.begin(), mass.end(), 0.0);
    branch.replies.push_back({.mass = total, .turn = -1, .hands = hands, .spot = move.to});
    add_showdown(branch, other(player_), move.to, mass);
  }
  if (branch.spot != kStart) {
    add_showdown(branch, player_, branch.spot,
                 gather(round_.action_ids().challenge(), branch.spot).first);
  }
  branch.replies.shrink_to_fit();
  branch.showdowns.shrink_to_fit();
}

int AuditSearch::action_id(Spot to) const {
  const ActionIds ids = round_.action_ids();
  return spots_.is_calza(to) ? ids.calza() : ids.of(round_.ladder().claim(spots_.rung(to)));
}

void AuditSearch::add_showdown(Branch& branch, Player mover, Spot spot, const ByCount& mass) const {
  const ByCount values = showdown_.by_count(mover, spot, mass);
  branch.showdowns.insert(branch.showdowns.end(), values.begin(), values.begin() + slots_);
}

void AuditSearch::adopt(Turn turn) {
  constexpr std::size_t kAllocationOverhead = 16;
  back_up(turn);
  bytes_ += sizeof(Turn) + (turn.reach.capacity() * (sizeof(double) + sizeof(std::uint32_t))) +
            (2 * (sizeof(double) + 1) * showdown_.width()) + (8 * kAllocationOverhead);
  for (const Branch& branch : turn.branches) {
    bytes_ += sizeof(Branch) + (branch.replies.size() * sizeof(Reply)) +
              (branch.showdowns.size() * sizeof(double)) + (2 * kAllocationOverhead);
  }
  if (const Link link = turn.parent; link.turn >= 0) {
    turns_[link.turn].branches[link.branch].replies[link.reply].turn =
        static_cast<std::int32_t>(turns_.size());
  }
  turns_.push_back(std::move(turn));
}

void AuditSearch::add_by_count(std::vector<double>& values, int tally, const double* table) const {
  ByCount whole{};
  std::copy_n(table, slots_, whole.begin());
  showdown_.add(values, tally, whole);
}

void AuditSearch::back_up(Turn& turn) const {
  const Link link = turn.parent;
  for (const Side side : {kLower, kUpper}) {
    turn.best[side].assign(own_.size(), kChallenges);
    turn.values[side].assign(showdown_.width(),
                             link.turn < 0 ? -std::numeric_limits<double>::max() : 0);
    if (link.turn < 0) continue;
    const Branch& above = turns_[link.turn].branches[link.branch];
    add_by_count(turn.values[side], spots_.tally(turn.spot), &above.showdowns[link.reply * slots_]);
  }
  std::array<std::vector<double>, 2> values;
  // From the top, so that a tie goes to the claim with the smallest tree under it.
  for (std::size_t branch = turn.branches.size(); branch-- > 0;) {
    evaluate(turn.branches[branch], values);
    for (const Side side : {kLower, kUpper}) {
      for (int hand = 0; hand < own_.size(); ++hand) {
        if (values[side][hand] <= turn.values[side][hand]) continue;
        turn.values[side][hand] = values[side][hand];
        turn.best[side][hand] = static_cast<std::uint8_t>(branch);
      }
    }
  }
}

void AuditSearch::evaluate(const Branch& branch, std::array<std::vector<double>, 2>& values) const {
  auto& [lower, upper] = values;
  lower.assign(showdown_.width(), 0);
  if (branch.spot != kStart) {
    add_by_count(lower, spots_.tally(branch.spot),
                 &branch.showdowns[branch.replies.size() * slots_]);
  }
  upper = lower;

  // Challenges of closed replies on one tally add up to one table.
  ByTally challenges{};
  unsigned tallies = 0;
  double closed_mass = 0;
  for (std::size_t at = 0; at < branch.replies.size(); ++at) {
    const Reply& reply = branch.replies[at];
    const double* const showdown = &branch.showdowns[at * slots_];
    const int tally = spots_.tally(reply.spot);
    if (reply.turn >= 0) {
      for (const Side side : {kLower, kUpper}) {
        std::ranges::transform(values[side], turns_[reply.turn].values[side], values[side].begin(),
                               std::plus{});
      }
    } else if (spots_.moves(reply.spot).empty()) {  // There is nothing to choose.
      for (const Side side : {kLower, kUpper}) add_by_count(values[side], tally, showdown);
    } else {
      for (std::size_t own = 0; own < slots_; ++own) challenges[tally][own] += showdown[own];
      tallies |= 1U << tally;
      closed_mass += reply.mass;
    }
  }
  if (closed_mass == 0) return;
  for (; tallies != 0; tallies &= tallies - 1) {
    const int tally = std::countr_zero(tallies);
    add_by_count(lower, tally, challenges[tally].data());
  }
  for (double& value : upper) value += closed_mass * best_payoff_;
}

// The flow is the player's hands, twice over, as `2 * hand + side`: each copy follows the actions
// behind one bound. The hopeful copies find what closes the gap, and the careful ones what
// raises the lower bound soonest.
std::vector<AuditSearch::Candidate> AuditSearch::choose() {
  std::vector<std::uint32_t> flow(std::size_t{2} * own_.size());
  std::iota(flow.begin(), flow.end(), 0);
  candidates_.clear();
  nominate(0, flow);
  if (candidates_.empty()) return {};
  const double best = std::ranges::max(candidates_, {}, &Candidate::worth).worth;
  std::erase_if(candidates_, [&](const Candidate& one) { return one.worth < kLeastWorth * best; });
  std::ranges::stable_sort(candidates_, std::greater{}, &Candidate::worth);
  const std::uint64_t budget = std::max<std::uint64_t>(kRowsPerBatch, queries_ / kGrowthDivisor);
  auto end = candidates_.begin();
  for (std::size_t rows = 0; end != candidates_.end() && rows < budget; ++end) rows += end->rows;
  return {candidates_.begin(), end};
}

void AuditSearch::nominate(std::int32_t index, const std::vector<std::uint32_t>& flow) {
  const Turn& turn = turns_[index];
  std::vector<std::vector<std::uint32_t>> by_branch(turn.branches.size());
  for (const auto copy : flow) {
    const std::uint32_t hand = copy / 2;
    const std::uint8_t branch = turn.best[copy % 2][hand];
    if (branch != kChallenges && turn.values[kUpper][hand] > turn.values[kLower][hand]) {
      by_branch[branch].push_back(copy);
    }
  }
  for (std::size_t branch = 0; branch < by_branch.size(); ++branch) {
    if (by_branch[branch].empty()) continue;
    nominate_replies({.turn = index, .branch = static_cast<std::uint16_t>(branch), .reply = 0},
                     by_branch[branch]);
  }
}

void AuditSearch::nominate_replies(Link link, const std::vector<std::uint32_t>& flow) {
  const Branch& branch = turns_[link.turn].branches[link.branch];
  ByTally odds{};
  for (int tally = 0; tally < spots_.tallies(); ++tally) {
    const auto counts = round_.counts(player_, tally);
    for (const auto copy : flow) odds[tally][counts[copy / 2]] += own_.probabilities()[copy / 2];
  }
  const double rounding = kClosed * round_.payoff_scale();
  for (std::size_t at = 0; at < branch.replies.size(); ++at) {
    const Reply& reply = branch.replies[at];
    link.reply = static_cast<std::uint16_t>(at);
    const std::size_t claims = spots_.moves(reply.spot).size();
    if (reply.turn >= 0) nominate(reply.turn, flow);
    if (reply.turn >= 0 || claims == 0) continue;
    double gap = 0;
    for (std::size_t own = 0; own < slots_; ++own) {
      const double room = (best_payoff_ * reply.mass) - branch.showdowns[(at * slots_) + own];
      if (room <= rounding * reply.mass) continue;
      gap += odds[spots_.tally(reply.spot)][own] * room;
    }
    const std::size_t rows = (claims * reply.hands) + turns_[link.turn].reach.size() + kRowsPerTurn;
    if (gap > 0) candidates_.push_back({gap / static_cast<double>(rows), rows, link});
  }
}

}  // namespace dudo
