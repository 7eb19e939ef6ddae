#include "self_play/kernel_tables.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <span>
#include <string>
#include <utility>

#include "dudo/support/error.hpp"

namespace dudo {
namespace {

constexpr unsigned kMoveAliasBits = 8;

/// Walker's alias method. A column holds its alias in the low bits, and its threshold in the rest.
class AliasTable {
 public:
  std::span<const std::int32_t> build(std::span<const double> odds, unsigned alias_bits) {
    const std::int64_t capacity = std::int64_t{1} << (32 - alias_bits);
    const auto size = static_cast<std::int32_t>(odds.size());
    const auto whole = static_cast<double>(capacity * size);
    // Rounding the running total makes the shares fill the columns exactly.
    const double sum = std::accumulate(odds.begin(), odds.end(), 0.0);
    double total = 0;
    std::int64_t shared_out = 0;
    shares_.clear();
    columns_.clear();
    long_.clear();
    for (std::int32_t at = 0; at < size; ++at) {
      total += odds[at];
      shares_.push_back(std::llround(total / sum * whole) - shared_out);
      shared_out += shares_.back();
      columns_.push_back(at);
      (shares_.back() < capacity ? short_ : long_).push_back(at);
    }
    while (!short_.empty()) {
      const std::int32_t at = short_.back();
      const std::int32_t alias = long_.back();
      short_.pop_back();
      columns_[at] = static_cast<std::int32_t>(shares_[at] << alias_bits) | alias;
      shares_[alias] -= capacity - shares_[at];
      if (shares_[alias] < capacity) {
        long_.pop_back();
        short_.push_back(alias);
      }
    }
    return columns_;
  }

 private:
  std::vector<std::int64_t> shares_;
  std::vector<std::int32_t> columns_;
  std::vector<std::int32_t> short_;
  std::vector<std::int32_t> long_;
};

/// Regroups a tree, which is stored by claim, by hand.
class MoveWriter {
 public:
  MoveWriter(const Tree& tree, int hands, unsigned claims)
      : tree_(tree), options_(hands), column_of_entry_(tree.hand.size()) {
    table_.columns.assign(1, {});
    alias_of_.assign(1, 0);
    table_.size_bits = std::bit_width(claims);
  }

  Moves write(const Spots& spots, Player owner, const Poll& poll) && {
    if (owner == Player::kOpener) {
      collect(0, 0);
    } else {
      collect_openings(spots);
    }
    write_first_mixes();
    forget();
    // A node comes after its parent, so the moves that lead to it have been written.
    for (NodeId node = 1; node < tree_.size(); ++node) {
      if (poll && node % kNodesPerPoll == 0) poll(0);
      if (tree_.entries(node).empty()) continue;
      collect_replies(node);
      for (const auto entry : tree_.entries(node)) {
        if (column_of_entry_[entry] != 0) write_replies(column_of_entry_[entry], tree_.hand[entry]);
      }
      forget();
    }
    copy_aliases();
    return std::move(table_);
  }

 private:
  /// A claim that a hand may make in answer to a reply.
  struct Option {
    int reply_step;
    int step;
    std::uint32_t entry;
    double probability;
  };

  /// A pass stands at the lowest opening that leads to it.
  void collect_openings(const Spots& spots) {
    std::map<NodeId, int> first_step;
    for (const auto opening : spots.moves(kStart)) {
      const NodeId reply = tree_.child(0, opening.rung);
      if (reply == kNoNode) continue;
      const int step = opening.rung + 1;
      if (const auto [first, is_new] = first_step.emplace(reply, step); is_new) {
        collect(reply, step);
      } else {
        answered_alike_.emplace_back(step, first->second);
      }
    }
  }

  void collect_replies(NodeId node) {
    for (const NodeId reply : tree_.children(node)) collect(reply, tree_.rung[reply] + 1);
  }

  void collect(NodeId turn, int reply_step) {
    for (const NodeId claim : tree_.children(turn)) {
      for (const auto entry : tree_.entries(claim)) {
        if (tree_.probability[entry] == 0) continue;
        auto& options = options_[tree_.hand[entry]];
        if (options.empty()) collected_.push_back(tree_.hand[entry]);
        options.push_back({reply_step, tree_.rung[claim] + 1, entry, tree_.probability[entry]});
      }
    }
  }

  void forget() {
    for (const auto hand : collected_) options_[hand].clear();
    collected_.clear();
  }

  void write_first_mixes() {
    int highest = answered_alike_.empty() ? 0 : answered_alike_.back().first;
    for (const auto hand : collected_)
      highest = std::max(highest, options_[hand].back().reply_step);
    table_.first_highest = highest;
    table_.mixes.resize(options_.size() * (highest + 1));
    for (const auto hand : collected_) {
      const auto replies = static_cast<int>(hand) * (highest + 1);
      write_mixes(replies, options_[hand]);
      for (const auto& [step, first] : answered_alike_) {
        table_.mixes[replies + step] = table_.mixes[replies + first];
      }
    }
  }

  /// Writes what a hand does after its own move in a column, and the other player's reply.
  void write_replies(std::size_t column, std::uint32_t hand) {
    const std::vector<Option>& options = options_[hand];
    if (options.empty()) return;
    const auto lowest = static_cast<int>(table_.columns[column].steps) + 1;
    const int highest = options.back().reply_step;
    const int replies = static_cast<int>(table_.mixes.size()) - lowest;
    table_.mixes.resize(replies + highest + 1);
    table_.columns[column].steps |= highest << 8;
    table_.columns[column].replies[0] = replies;
    write_mixes(replies, options);
  }

  void write_mixes(int replies, std::span<const Option> options) {
    for (auto option = options.begin(); option != options.end();) {
      const int reply_step = option->reply_step;
      mix_.clear();
      while (option != options.end() && option->reply_step == reply_step) mix_.push_back(*option++);
      table_.mixes[replies + reply_step] = write_mix();
    }
    // The kernels index 32-bit words, four to a column, with 32-bit integers.
    const std::size_t most_moves = std::size_t{1} << (32 - std::max(3U, table_.size_bits));
    if (table_.columns.size() > most_moves || table_.mixes.size() > INT32_MAX / 2) {
      throw TooLargeError("self-play holds at most " + std::to_string(most_moves) +
                          " actions of a player in this round");
    }
  }

  /// Writes the columns of `mix_`, and returns its entry in the table of mixes.
  std::int32_t write_mix() {
    double claimed = 0;
    for (const Option& option : mix_) claimed += option.probability;
    if (claimed < 1 - kNegligible) mix_.push_back({0, 0, 0, 1 - claimed});
    odds_.clear();
    for (const Option& option : mix_) odds_.push_back(option.probability);
    const auto columns = aliases_.build(odds_, kMoveAliasBits);
    const std::size_t first = table_.columns.size();
    for (std::size_t at = 0; at < mix_.size(); ++at) {
      const Option& option = mix_[at];
      if (option.step != 0) column_of_entry_[option.entry] = first + at;
      const auto column = static_cast<std::uint32_t>(columns[at]);
      const std::uint32_t alias = column % (1U << kMoveAliasBits);
      alias_of_.push_back(first + alias);
      table_.columns.push_back({.threshold = column - alias,
                                .steps = static_cast<std::uint32_t>(option.step),
                                .replies = {}});
    }
    return static_cast<std::int32_t>((first << table_.size_bits) | (mix_.size() - 1));
  }

  /// Last, as a move is whole only once its replies have been written.
  void copy_aliases() {
    for (std::size_t at = 0; kernels::Column& column : table_.columns) {
      const kernels::Column& alias = table_.columns[alias_of_[at++]];
      column.steps |= alias.steps << 16U;
      column.replies[1] = alias.replies[0];
    }
  }

  static constexpr NodeId kNodesPerPoll = 1 << 14;

  const Tree& tree_;
  std::vector<std::vector<Option>> options_;  // By hand, in the order of the replies.
  std::vector<std::uint32_t> collected_;
  std::vector<std::pair<int, int>> answered_alike_;  // An opening's step, and that of its pass.
  std::vector<Option> mix_;
  std::vector<double> odds_;
  AliasTable aliases_;
  std::vector<std::uint32_t> column_of_entry_;  // 0 where the hand never gets.
  std::vector<std::uint32_t> alias_of_;         // By column.
  Moves table_;
};

}  // namespace

std::vector<std::int32_t> dealing_table(const Hands& hands) {
  std::vector<double> odds(hands.probabilities().begin(), hands.probabilities().end());
  odds.resize(std::bit_ceil(odds.size()));
  AliasTable aliases;
  const auto columns = aliases.build(odds, std::countr_zero(odds.size()));
  return {columns.begin(), columns.end()};
}

GraphTables::GraphTables(const Spots& spots)
    : width_(spots.calza_rung() + 2),
      step_(spots.size()),
      actions_(spots.size(), 1),
      by_step_(step_.size() * width_),
      by_action_(by_step_.size()) {
  for (int spot = kStart; spot < spots.size(); ++spot) {
    for (const auto [rung, to] : spots.moves(static_cast<Spot>(spot))) {
      step_[to] = rung + 1;
      by_step_[(spot * width_) + rung + 1] = to;
      by_action_[(spot * width_) + actions_[spot]++] = to;
    }
  }
}

bool GraphTables::needed(const Spots& spots) {
  const int claims = spots.calza_rung();
  for (int rung = 0; rung < claims; ++rung) {
    if (std::ssize(spots.moves(Spots::plain(rung))) != claims - 1 - rung) return true;
  }
  return spots.size() != claims + 1;
}

Moves moves_of(const Round& round, Player owner, const Tree& tree, const Poll& poll) {
  return MoveWriter(tree, round.hands(owner).size(), round.ladder().size())
      .write(round.spots(), owner, poll);
}

}  // namespace dudo
