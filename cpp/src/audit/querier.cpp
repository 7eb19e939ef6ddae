#include "audit/querier.hpp"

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
  const HandRange& held = turn.claimants;
  return sizeof(Turn) + (held.entries.size() * sizeof(HandRange::Entry)) +
         ((held.sums.size() + turn.parent->values.size()) * sizeof(double)) +
         (turn.branches.capacity() * sizeof(Branch)) + (8 * kAllocationOverhead);
}

/// The weight that makes each move, by count, laid out as a branch's but with a row for each rung.
class MoveMasses {
 public:
  MoveMasses(const Position& position, const HandSet& hand_set, MadeClaim last)
      : position_(position),
        hand_set_(hand_set),
        last_(last),
        rows_(Branch::kFirstReply + position.ladder().size()),
        masses_(rows_.size() * hand_set.slots) {
    rows_[Branch::kChallenges].made = rows_[Branch::kCallsCalza].made = last;
  }

  /// Starts from what a branch knows. Its replies are kept, so that no bound loosens.
  void take(const Branch& branch, bool with_weights) {
    for (std::size_t from = 0; from * hand_set_.slots < branch.masses.size(); ++from) {
      std::size_t to = from;
      if (from >= Branch::kFirstReply) {
        const Reply& reply = branch.replies[from - Branch::kFirstReply];
        to = Branch::kFirstReply + reply.made.rung;
        rows_[to] = {.made = reply.made, .hands = with_weights ? reply.hands : 0, .kept = true};
      }
      if (!with_weights) continue;
      std::copy_n(&branch.masses[from * hand_set_.slots], hand_set_.slots,
                  &masses_[to * hand_set_.slots]);
    }
  }

  void add(HandRange::Entry entry, const ActionMix& mix) {
    for (const auto& [action, probability] : mix) {
      const double weight = entry.weight * probability;
      if (weight == 0) continue;
      std::size_t at = action.is_calza() ? Branch::kCallsCalza : Branch::kChallenges;
      if (action.is_claim()) {
        const Rung rung = position_.ladder().rung(action.claim());
        at = Branch::kFirstReply + rung;
        if (rows_[at].hands++ == 0) rows_[at].made = MadeClaim::at(position_, rung);
      }
      masses_[(at * hand_set_.slots) + hand_set_.counts[rows_[at].made.tally][entry.hand]] +=
          weight;
    }
  }

  /// Rewrites a branch, and gives the weight of the new replies that were too light to keep.
  double write(Branch& branch, double least) const {
    branch.replies.clear();
    branch.masses.assign(masses_.data(), masses_.data() + (Branch::kFirstReply * hand_set_.slots));
    double dropped = 0;
    for (std::size_t at = Branch::kFirstReply + last_.rung + 1; at < rows_.size(); ++at) {
      if (rows_[at].hands == 0) continue;
      const auto row = std::span(masses_).subspan(at * hand_set_.slots, hand_set_.slots);
      const double mass = std::accumulate(row.begin(), row.end(), 0.0);
      if (mass < least && !rows_[at].kept) {
        dropped += mass;
        continue;
      }
      const auto hands = static_cast<std::uint16_t>(std::min(rows_[at].hands, UINT16_MAX));
      branch.replies.push_back({.made = rows_[at].made, .hands = hands, .mass = mass, .turn = {}});
      branch.masses.insert(branch.masses.end(), row.begin(), row.end());
    }
    branch.replies.shrink_to_fit();
    branch.masses.shrink_to_fit();
    return dropped;
  }

 private:
  struct Row {
    MadeClaim made;
    int hands = 0;
    bool kept = false;
  };

  const Position& position_;
  const HandSet& hand_set_;
  MadeClaim last_;
  std::vector<Row> rows_;
  std::vector<double> masses_;
};

void record(const Request& request, const Position& position, std::span<const ActionMix> mixes) {
  const HandRange& asked = request.turn->asked();
  Branch& branch = *request.branch;
  MoveMasses moves(position, *asked.hand_set, branch.last);
  moves.take(branch, request.after > 0);
  for (std::size_t row = 0; row < mixes.size(); ++row) moves.add(request.hands()[row], mixes[row]);
  const double dropped_before =
      request.after > 0 ? std::max(0.0, branch.uncertainty - asked.chunks[request.after].left) : 0;
  const double left = asked.chunks[request.upto].left;
  branch.uncertainty =
      left + dropped_before + moves.write(branch, left > 0 ? kLeastReply * asked.total() : 0);
  branch.chunk = request.upto;
}

// Closed turns far outnumber open ones, so the hands that get to them are asked for again.
std::unique_ptr<Turn> open(const Request& request, const Reply& reply,
                           std::span<const ActionMix> mixes) {
  Turn& parent = *request.turn;
  const Claim claim = parent.position.ladder().claim(reply.made.rung);
  std::vector<HandRange::Entry> entries;
  for (std::size_t row = 0; row < mixes.size(); ++row) {
    HandRange::Entry entry = request.hands()[row];
    double chance = 0;
    for (const auto& [action, probability] : mixes[row])
      chance += action == claim ? probability : 0;
    entry.weight *= chance;
    if (entry.weight > 0) entries.push_back(entry);
  }
  HandRange claimants(*parent.asked().hand_set, std::move(entries));
  if (std::abs(claimants.total() - reply.mass) > kRepeatTolerance * parent.asked().total()) {
    throw InputError(
        "the policy gave two different answers for one hand and history; it must return its "
        "probabilities, not a sample of them");
  }
  // Rounding may have wiped out the little that there was.
  if (claimants.entries.empty()) claimants = HandRange(*claimants.hand_set, {{0, reply.mass}});
  return std::make_unique<Turn>(parent, *request.branch, reply.made, std::move(claimants));
}

}  // namespace

Request Request::next_chunk(Turn& turn, Branch& branch) {
  const auto& chunks = turn.asked().chunks;
  const auto next = static_cast<std::uint16_t>(branch.chunk + 1);
  // Replies that were not kept can be found only by asking again.
  const bool dropped = branch.uncertainty > chunks[branch.chunk].left;
  if (dropped && next + 1U >= chunks.size()) return everything(turn, branch);
  return {.turn = &turn, .branch = &branch, .after = branch.chunk, .upto = next};
}

Request Request::everything(Turn& turn, Branch& branch) {
  const auto last = static_cast<std::uint16_t>(turn.asked().chunks.size() - 1);
  return {.turn = &turn, .branch = &branch, .after = 0, .upto = last};
}

std::span<const HandRange::Entry> Request::hands() const {
  const HandRange& asked = turn->asked();
  return std::span(asked.entries).first(asked.chunks[upto].end).subspan(asked.chunks[after].end);
}

std::vector<Turn*> Querier::ask(std::vector<Request> requests, const Options& options) {
  const bool batched = as_batched(&agent_) != nullptr;
  // A batch is for one seat.
  std::vector<std::vector<Request>> batches;
  std::array<std::pair<std::size_t, std::size_t>, kMaxPlayers> filling{};  // A batch, and its room.
  for (Request& request : requests) {
    auto& [batch, room] = filling[request.turn->decider];
    if (room == 0) {
      batch = batches.size();
      room = batched ? kRowsPerBatch : kRowsPerTask;
      batches.emplace_back();
    }
    room -= std::min(room, request.hands().size());
    batches[batch].push_back(std::move(request));
  }

  const int threads = batched ? 1 : options.threads;
  mixes_.resize(threads);
  const auto work = [&](std::uint64_t batch, int thread) {
    if (options.may_go_on()) ask_batch(batches[batch], mixes_[thread]);
  };
  run_parallel(batches.size(), threads, work, options.poll);

  std::vector<Turn*> opened;
  for (const auto& batch : batches) {
    for (const Request& request : batch) {
      request.turn->mark_stale();
      for (const Reply& reply : request.branch->replies) {
        if (reply.turn && reply.turn->values.empty()) opened.push_back(reply.turn.get());
      }
    }
  }
  return opened;
}

void Querier::probe(std::span<Turn* const> turns, const Options& options) {
  std::vector<Request> requests;
  for (Turn* turn : turns) {
    for (Branch& branch : turn->branches) {
      if (branch.chunk > 0 || branch.complete()) continue;
      requests.push_back(Request::next_chunk(*turn, branch));
    }
  }
  ask(std::move(requests), options);
}

void Querier::ask_batch(std::span<const Request> batch, std::vector<ActionMix>& mixes) {
  std::vector<Position> positions;
  std::vector<View> views;
  positions.reserve(batch.size());  // The views point into it.
  for (const Request& request : batch) {
    const Position& position = positions.emplace_back(request.turn->position_of(*request.branch));
    const HandSet& hand_set = *request.turn->asked().hand_set;
    for (const auto entry : request.hands()) {
      views.emplace_back(position, position.player(), hand_set.hands[entry.hand]);
    }
  }

  mixes.resize(std::max(mixes.size(), views.size()));
  std::span answers = std::span(mixes).first(views.size());
  for (ActionMix& mix : answers) mix.clear();
  ask_together(agent_, views, answers);
  for (std::size_t row = 0; row < views.size(); ++row) check(agent_, views[row], answers[row]);
  queries_ += views.size();

  for (auto position = positions.begin(); const Request& request : batch) {
    const auto answer = answers.first(request.hands().size());
    Branch& branch = *request.branch;
    std::size_t added = -bytes_of(branch);
    if (!branch.complete()) record(request, *position, answer);
    for (Reply& reply : branch.replies) {
      if (std::ranges::count(request.opens, reply.made.rung) == 0) continue;
      reply.turn = open(request, reply, answer);
      added += bytes_of(*reply.turn);
    }
    bytes_ += added + bytes_of(branch);
    answers = answers.subspan(answer.size());
    ++position;
  }
}

}  // namespace dudo::auditing
