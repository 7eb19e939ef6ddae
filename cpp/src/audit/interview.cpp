#include "audit/interview.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "audit/tuning.hpp"
#include "dudo/play/batched_bot.hpp"
#include "dudo/strategy/policy.hpp"
#include "dudo/support/error.hpp"

namespace dudo::auditing {
namespace {

/// Short enough for threads to share a small step.
constexpr std::size_t kRowsPerTask = 256;
constexpr double kSumTolerance = 1e-5;
/// How far two answers to one question may differ, as batches of 32-bit floats do.
constexpr double kRepeatTolerance = 1e-3;
constexpr std::size_t kAllocationOverhead = 16;

/// Scales a mix to add up to one. Throws InputError unless it is a mix of legal actions.
void check(const Bot& agent, const View& view, ActionMix& mix) {
  double sum = 0;
  bool sound = true;
  for (const auto& [action, probability] : mix) {
    sound &= probability == 0 || (probability > 0 && view.position().is_legal(action));
    sum += probability;
  }
  if (sound && std::abs(sum - 1) <= kSumTolerance) {
    for (WeightedAction& choice : mix) choice.probability /= sum;
    return;
  }
  try {
    mix = checked_probabilities(agent, view);  // It words the fault.
  } catch (const InputError& error) {
    throw InputError(agent.name() + " failed (" + to_string(view) + "): " + error.what());
  }
}

std::size_t bytes_of(const Branch& branch) {
  if (branch.masses.empty()) return 0;
  return (branch.replies.size() * sizeof(Reply)) + (branch.masses.size() * sizeof(double)) +
         (2 * kAllocationOverhead);
}

std::size_t bytes_of(const Turn& turn) {
  const Holding& held = turn.claimants;
  return sizeof(Turn) + (held.entries.size() * sizeof(Holding::Entry)) +
         ((held.sums.size() + turn.parent->values.size()) * sizeof(double)) +
         (turn.branches.capacity() * sizeof(Branch)) + (8 * kAllocationOverhead);
}

/// The weight that makes each move, by count, laid out as a branch's but with a row for each rung.
class Ledger {
 public:
  Ledger(const Position& position, const Deal& deal, Said last)
      : position_(position),
        deal_(deal),
        last_(last),
        rows_(Branch::kFirstReply + position.ladder().size()),
        masses_(rows_.size() * deal.slots) {
    rows_[Branch::kChallenges].said = rows_[Branch::kCallsCalza].said = last;
  }

  /// Starts from what a branch knows. Its replies are kept, so that no bound loosens.
  void take(const Branch& branch, bool with_weights) {
    for (std::size_t from = 0; from * deal_.slots < branch.masses.size(); ++from) {
      std::size_t to = from;
      if (from >= Branch::kFirstReply) {
        const Reply& reply = branch.replies[from - Branch::kFirstReply];
        to = Branch::kFirstReply + reply.said.rung;
        rows_[to] = {.said = reply.said, .hands = with_weights ? reply.hands : 0, .kept = true};
      }
      if (!with_weights) continue;
      std::copy_n(&branch.masses[from * deal_.slots], deal_.slots, &masses_[to * deal_.slots]);
    }
  }

  void add(Holding::Entry entry, const ActionMix& mix) {
    for (const auto& [action, probability] : mix) {
      const double weight = entry.weight * probability;
      if (weight == 0) continue;
      std::size_t at = action.is_calza() ? Branch::kCallsCalza : Branch::kChallenges;
      if (action.is_claim()) {
        const Rung rung = position_.ladder().rung(action.claim());
        at = Branch::kFirstReply + rung;
        if (rows_[at].hands++ == 0) rows_[at].said = Said::at(position_, rung);
      }
      masses_[(at * deal_.slots) + deal_.counts[rows_[at].said.tally][entry.hand]] += weight;
    }
  }

  /// Rewrites a branch, and gives the weight of the new replies that were too light to keep.
  double write(Branch& branch, double least) const {
    branch.replies.clear();
    branch.masses.assign(masses_.data(), masses_.data() + (Branch::kFirstReply * deal_.slots));
    double dropped = 0;
    for (std::size_t at = Branch::kFirstReply + last_.rung + 1; at < rows_.size(); ++at) {
      if (rows_[at].hands == 0) continue;
      const auto row = std::span(masses_).subspan(at * deal_.slots, deal_.slots);
      const double mass = std::accumulate(row.begin(), row.end(), 0.0);
      if (mass < least && !rows_[at].kept) {
        dropped += mass;
        continue;
      }
      const auto hands = static_cast<std::uint16_t>(std::min(rows_[at].hands, UINT16_MAX));
      branch.replies.push_back({.said = rows_[at].said, .hands = hands, .mass = mass, .turn = {}});
      branch.masses.insert(branch.masses.end(), row.begin(), row.end());
    }
    branch.replies.shrink_to_fit();
    branch.masses.shrink_to_fit();
    return dropped;
  }

 private:
  struct Row {
    Said said;
    int hands = 0;
    bool kept = false;
  };

  const Position& position_;
  const Deal& deal_;
  Said last_;
  std::vector<Row> rows_;
  std::vector<double> masses_;
};

void record(const Inquiry& inquiry, const Position& position, std::span<const ActionMix> mixes) {
  const Holding& asked = inquiry.turn->asked();
  Branch& branch = *inquiry.branch;
  Ledger ledger(position, *asked.deal, branch.last);
  ledger.take(branch, inquiry.after > 0);
  for (std::size_t row = 0; row < mixes.size(); ++row) ledger.add(inquiry.hands()[row], mixes[row]);
  const double dropped_before =
      inquiry.after > 0 ? std::max(0.0, branch.doubt - asked.helpings[inquiry.after].left) : 0;
  const double left = asked.helpings[inquiry.upto].left;
  branch.doubt =
      left + dropped_before + ledger.write(branch, left > 0 ? kLeastReply * asked.total() : 0);
  branch.helping = inquiry.upto;
}

// Closed turns far outnumber open ones, so the hands that get to them are asked for again.
std::unique_ptr<Turn> open(const Inquiry& inquiry, const Reply& reply,
                           std::span<const ActionMix> mixes) {
  Turn& parent = *inquiry.turn;
  const Claim claim = parent.position.ladder().claim(reply.said.rung);
  std::vector<Holding::Entry> entries;
  for (std::size_t row = 0; row < mixes.size(); ++row) {
    Holding::Entry entry = inquiry.hands()[row];
    double chance = 0;
    for (const auto& [action, probability] : mixes[row])
      chance += action == claim ? probability : 0;
    entry.weight *= chance;
    if (entry.weight > 0) entries.push_back(entry);
  }
  Holding claimants(*parent.asked().deal, std::move(entries));
  if (std::abs(claimants.total() - reply.mass) > kRepeatTolerance * parent.asked().total()) {
    throw InputError(
        "the policy gave two different answers for one hand and history; it must return its "
        "probabilities, not a sample of them");
  }
  // Rounding may have wiped out the little that there was.
  if (claimants.entries.empty()) claimants = Holding(*claimants.deal, {{0, reply.mass}});
  return std::make_unique<Turn>(parent, *inquiry.branch, reply.said, std::move(claimants));
}

}  // namespace

Inquiry Inquiry::next_helping(Turn& turn, Branch& branch) {
  const auto& helpings = turn.asked().helpings;
  const auto next = static_cast<std::uint16_t>(branch.helping + 1);
  // Replies that were not kept can be found only by asking again.
  const bool dropped = branch.doubt > helpings[branch.helping].left;
  if (dropped && next + 1U >= helpings.size()) return everything(turn, branch);
  return {.turn = &turn, .branch = &branch, .after = branch.helping, .upto = next};
}

Inquiry Inquiry::everything(Turn& turn, Branch& branch) {
  const auto last = static_cast<std::uint16_t>(turn.asked().helpings.size() - 1);
  return {.turn = &turn, .branch = &branch, .after = 0, .upto = last};
}

std::span<const Holding::Entry> Inquiry::hands() const {
  const Holding& asked = turn->asked();
  return std::span(asked.entries)
      .first(asked.helpings[upto].end)
      .subspan(asked.helpings[after].end);
}

std::vector<Turn*> Interview::ask(std::vector<Inquiry> inquiries, const Terms& terms) {
  const bool batched = as_batched(&agent_) != nullptr;
  // A batch is for one seat.
  std::vector<std::vector<Inquiry>> batches;
  std::array<std::pair<std::size_t, std::size_t>, kMaxPlayers> filling{};  // A batch, and its room.
  for (Inquiry& inquiry : inquiries) {
    auto& [batch, room] = filling[inquiry.turn->decider];
    if (room == 0) {
      batch = batches.size();
      room = batched ? kRowsPerBatch : kRowsPerTask;
      batches.emplace_back();
    }
    room -= std::min(room, inquiry.hands().size());
    batches[batch].push_back(std::move(inquiry));
  }

  const int threads = batched ? 1 : terms.threads;
  mixes_.resize(threads);
  const auto work = [&](std::uint64_t batch, int thread) {
    if (terms.may_go_on()) ask_batch(batches[batch], mixes_[thread]);
  };
  run_parallel(batches.size(), threads, work, terms.poll);

  std::vector<Turn*> opened;
  for (const auto& batch : batches) {
    for (const Inquiry& inquiry : batch) {
      inquiry.turn->mark_stale();
      for (const Reply& reply : inquiry.branch->replies) {
        if (reply.turn && reply.turn->values.empty()) opened.push_back(reply.turn.get());
      }
    }
  }
  return opened;
}

void Interview::probe(std::span<Turn* const> turns, const Terms& terms) {
  std::vector<Inquiry> inquiries;
  for (Turn* turn : turns) {
    for (Branch& branch : turn->branches) {
      if (branch.helping > 0 || branch.complete()) continue;
      inquiries.push_back(Inquiry::next_helping(*turn, branch));
    }
  }
  ask(std::move(inquiries), terms);
}

void Interview::ask_batch(std::span<const Inquiry> batch, std::vector<ActionMix>& mixes) {
  std::vector<Position> positions;
  std::vector<View> views;
  positions.reserve(batch.size());  // The views point into it.
  for (const Inquiry& inquiry : batch) {
    const Position& position = positions.emplace_back(inquiry.turn->position_of(*inquiry.branch));
    const Deal& deal = *inquiry.turn->asked().deal;
    for (const auto entry : inquiry.hands()) {
      views.emplace_back(position, position.player(), deal.hands[entry.hand]);
    }
  }

  mixes.resize(std::max(mixes.size(), views.size()));
  std::span answers = std::span(mixes).first(views.size());
  for (ActionMix& mix : answers) mix.clear();
  ask_together(agent_, views, answers);
  for (std::size_t row = 0; row < views.size(); ++row) check(agent_, views[row], answers[row]);
  queries_ += views.size();

  for (auto position = positions.begin(); const Inquiry& inquiry : batch) {
    const auto answer = answers.first(inquiry.hands().size());
    Branch& branch = *inquiry.branch;
    std::size_t added = -bytes_of(branch);
    if (!branch.complete()) record(inquiry, *position, answer);
    for (Reply& reply : branch.replies) {
      if (std::ranges::count(inquiry.opens, reply.said.rung) == 0) continue;
      reply.turn = open(inquiry, reply, answer);
      added += bytes_of(*reply.turn);
    }
    bytes_ += added + bytes_of(branch);
    answers = answers.subspan(answer.size());
    ++position;
  }
}

}  // namespace dudo::auditing
