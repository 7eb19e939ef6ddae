#include "dudo/evaluate/best_response.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <map>
#include <unordered_map>

#include "dudo/support/error.hpp"
#include "evaluate/uniform.hpp"
#include "kernels/showdown.hpp"

namespace dudo {
namespace {

using kernels::kCountSlots;
using ByCount = std::array<double, kCountSlots>;
using Values = std::vector<double>;

constexpr double kImpossible = -std::numeric_limits<double>::infinity();

/// One pass over the opponent's tree. It carries the opponent's reach down, for the hands that
/// have any, and the responding player's values up, for every hand.
class Response {
 public:
  Response(const Round& round, Player player, const Tree& tree, std::span<const Pin> pins,
           const Poll& poll, bool remember)
      : round_(round),
        ladder_(round.ladder()),
        player_(player),
        tree_(tree),
        poll_(poll),
        remember_(remember),
        hands_(round.hands(player).size()),
        slots_(round.dice(player) + 1),
        rows_(round.dice(other(player)) + 1),
        faces_(round.rules().faces),
        frames_(ladder_.size() + 2) {
    const int padded = (hands_ + kernels::kHandPadding - 1) / kernels::kHandPadding;
    for (int face = 1; face <= faces_; ++face) {
      const auto counts = round.hands(player).counts(face_of(face));
      counts_.emplace_back(counts.begin(), counts.end());
      counts_.back().resize(static_cast<std::size_t>(padded) * kernels::kHandPadding);
      their_counts_.push_back(round.hands(other(player)).counts(face_of(face)).data());
    }
    for (const Player claimant : kPlayers) tabulate_payoffs(claimant);
    for (const Pin& pin : pins) remember_pin(pin);
  }

  double value() {
    Frame& root = frame(0);
    const auto odds = round_.hands(other(player_)).probabilities();
    for (std::uint32_t hand = 0; hand < odds.size(); ++hand) add_reach(root, hand, odds[hand]);
    if (player_ == Player::kOpener) {
      own_turn(0, 0, root.values);
    } else {
      their_turn(0, 0, root, root.values);
    }
    const auto own_odds = round_.hands(player_).probabilities();
    double value = 0;
    for (int hand = 0; hand < hands_; ++hand) value += own_odds[hand] * root.values[hand];
    return value;
  }

  /// The pure strategy that earns `value()`.
  Tree best_tree() {
    std::vector<std::uint32_t> everyone(hands_);
    for (int hand = 0; hand < hands_; ++hand) everyone[hand] = hand;
    TreeBuilder builder;
    if (player_ == Player::kOpener) {
      write_own_turn(builder, 0, everyone);
    } else {
      write_their_turn(builder, 0, everyone);
    }
    return builder.finish();
  }

 private:
  /// The working space of one depth.
  struct Frame {
    Values reach;  // The opponent's, times the odds of the hand; zero outside `reached`.
    std::vector<std::uint32_t> reached;
    std::vector<ByCount> mass;  // The reach by face and count.
    Values values;
    Values action;
  };

  Frame& frame(std::size_t depth) {
    Frame& found = frames_[depth];
    if (found.values.empty()) {
      found.reach.resize(round_.hands(other(player_)).size());
      found.mass.resize(faces_);
      found.values.resize(counts_[0].size());
      found.action.resize(counts_[0].size());
    }
    return found;
  }

  void tabulate_payoffs(Player claimant) {
    for (int rung = 0; rung < ladder_.size(); ++rung) {
      for (int theirs = 0; theirs < rows_; ++theirs) {
        for (int own = 0; own < kCountSlots; ++own) {
          payoffs_[seat(claimant)].push_back(round_.payoff(player_, claimant, rung, own + theirs));
        }
      }
    }
  }

  void remember_pin(const Pin& pin) {
    if (player_after(pin.history.size()) != player_) return;
    const Rung last = pin.history.empty() ? kNoRung : pin.history.back();
    const bool legal = std::ranges::all_of(pin.mix, [&](Choice choice) {
      return choice.rung == Choice::kChallenge
                 ? last != kNoRung
                 : choice.rung < ladder_.size() && ladder_.may_follow(last, choice.rung);
    });
    if (!legal || pin.hand < 0 || pin.hand >= hands_) {
      throw InputError("a pin has an illegal action or hand");
    }
    pins_[pin.history].push_back(&pin);
  }

  [[nodiscard]] int face_index(int rung) const { return number(ladder_.claim(rung).face) - 1; }

  void add_reach(Frame& to, std::uint32_t hand, double reach) {
    to.reach[hand] = reach;
    to.reached.push_back(hand);
    for (int face = 0; face < faces_; ++face) to.mass[face][their_counts_[face][hand]] += reach;
  }

  /// The value, by own count, of a showdown on `rung` against `mass`.
  void showdown(ByCount& table, Player claimant, int rung, const ByCount& mass) const {
    const std::size_t offset = static_cast<std::size_t>(rung) * rows_ * kCountSlots;
    kernels_.weigh(table.data(), slots_, &payoffs_[seat(claimant)][offset], mass.data(), rows_);
  }

  void add_showdown(Values& values, Player claimant, int rung, const ByCount& mass) {
    showdown(table_, claimant, rung, mass);
    kernels_.add_lookup(values.data(), table_.data(), slots_, counts_[face_index(rung)].data(),
                        hands_);
  }

  /// The opponent moves at `node`, with the reach in `theirs`: the values of its actions add up.
  void their_turn(NodeId node, std::size_t depth, const Frame& theirs, Values& values) {
    const Rung last = tree_.rung[node];
    ByCount challenging = last == kNoRung ? ByCount{} : theirs.mass[face_index(last)];
    std::ranges::fill(values, 0);
    for (const NodeId child : tree_.children(node)) {
      Frame& next = frame(depth + 1);
      for (const auto hand : next.reached) next.reach[hand] = 0;
      next.reached.clear();
      std::ranges::fill(next.mass, ByCount{});
      for (const auto entry : tree_.entries(child)) {
        const double reach = theirs.reach[tree_.hand[entry]] * tree_.probability[entry];
        if (reach > 0) add_reach(next, tree_.hand[entry], reach);
      }
      if (next.reached.empty()) continue;
      for (int count = 0; last != kNoRung && count < rows_; ++count) {
        challenging[count] -= next.mass[face_index(last)][count];
      }
      history_.push_back(tree_.rung[child]);
      own_turn(child, depth + 1, next.values);
      history_.pop_back();
      for (int hand = 0; hand < hands_; ++hand) values[hand] += next.values[hand];
    }
    if (last != kNoRung) add_showdown(values, player_, last, challenging);
  }

  /// The responding player moves at `node`: each hand takes its best action.
  void own_turn(NodeId node, std::size_t depth, Values& values) {
    if (poll_ && (work_ += hands_ + kWorkPerNode) > kWorkPerPoll) {
      work_ = 0;
      poll_(0);
    }
    const auto pinned = pins_.empty() ? pins_.end() : pins_.find(history_);
    if (remember_ || pinned != pins_.end() || (node == 0 && !pins_.empty())) {
      own_turn_by_action(node, depth, values, pinned == pins_.end() ? nullptr : &pinned->second);
      return;
    }
    Frame& here = frame(depth);
    const Rung last = tree_.rung[node];
    std::ranges::fill(values, last == kNoRung ? kImpossible : 0);
    if (last != kNoRung) add_showdown(values, other(player_), last, here.mass[face_index(last)]);

    // Claims off the tree are challenged, so the best of them on a face is one table by count.
    std::array<ByCount, kMaxFaces> off_tree;
    std::array<bool, kMaxFaces> any_off_tree{};
    NodeId visited = kNoNode;
    for (int rung = last + 1; rung < ladder_.size(); ++rung) {
      if (!ladder_.may_follow(last, rung)) continue;
      const NodeId child = tree_.child(node, static_cast<Rung>(rung));
      if (child == kNoNode) {
        const int face = face_index(rung);
        showdown(table_, player_, rung, here.mass[face]);
        for (int count = 0; count < slots_; ++count) {
          if (any_off_tree[face]) table_[count] = std::max(table_[count], off_tree[face][count]);
        }
        off_tree[face] = table_;
        any_off_tree[face] = true;
      } else if (child != visited) {  // All openings below the floor share the pass.
        visited = child;
        evaluate(node, depth, static_cast<Rung>(rung));
        for (int hand = 0; hand < hands_; ++hand) {
          values[hand] = std::max(values[hand], here.action[hand]);
        }
      }
    }
    for (int face = 0; face < faces_; ++face) {
      if (!any_off_tree[face]) continue;
      kernels_.max_lookup(values.data(), off_tree[face].data(), slots_, counts_[face].data(),
                          hands_);
    }
  }

  /// Puts the values of one action at `node` in its frame.
  void evaluate(NodeId node, std::size_t depth, Rung action) {
    Frame& here = frame(depth);
    const bool challenge = action == Choice::kChallenge;
    if (const NodeId child = challenge ? kNoNode : tree_.child(node, action); child != kNoNode) {
      history_.push_back(action);
      their_turn(child, depth, here, here.action);
      history_.pop_back();
      return;
    }
    const Rung judged = challenge ? tree_.rung[node] : action;
    std::ranges::fill(here.action, 0);
    add_showdown(here.action, challenge ? other(player_) : player_, judged,
                 here.mass[face_index(judged)]);
  }

  /// `own_turn` one action at a time, which pins and the record of choices need.
  void own_turn_by_action(NodeId node, std::size_t depth, Values& values,
                          const std::vector<const Pin*>* pins) {
    const Values& action_values = frame(depth).action;
    std::vector<Rung> best(hands_);
    Values pinned_values(pins != nullptr ? pins->size() : 0);
    std::ranges::fill(values, kImpossible);
    const auto consider = [&](Rung action) {
      evaluate(node, depth, action);
      for (int hand = 0; hand < hands_; ++hand) {
        if (action_values[hand] <= values[hand]) continue;
        values[hand] = action_values[hand];
        best[hand] = action;
      }
      for (std::size_t pin = 0; pin < pinned_values.size(); ++pin) {
        for (const Choice choice : (*pins)[pin]->mix) {
          if (choice.rung != action) continue;
          pinned_values[pin] += choice.probability * action_values[(*pins)[pin]->hand];
        }
      }
    };
    const Rung last = tree_.rung[node];
    if (last != kNoRung) consider(Choice::kChallenge);
    for (int rung = last + 1; rung < ladder_.size(); ++rung) {
      if (ladder_.may_follow(last, rung)) consider(static_cast<Rung>(rung));
    }
    for (std::size_t pin = 0; pin < pinned_values.size(); ++pin) {
      values[(*pins)[pin]->hand] = pinned_values[pin];
    }
    if (remember_) best_[node] = std::move(best);
  }

  void write_their_turn(TreeBuilder& builder, NodeId node, std::span<const std::uint32_t> hands) {
    for (const NodeId child : tree_.children(node)) {
      if (!best_.contains(child)) continue;
      builder.enter(tree_.rung[child]);
      write_own_turn(builder, child, hands);
      builder.leave();
    }
  }

  void write_own_turn(TreeBuilder& builder, NodeId node, std::span<const std::uint32_t> hands) {
    const std::vector<Rung>& best = best_.at(node);
    std::map<Rung, std::vector<std::uint32_t>> claimants;
    for (const auto hand : hands) {
      if (best[hand] != Choice::kChallenge) claimants[best[hand]].push_back(hand);
    }
    for (const auto& [rung, claiming] : claimants) {
      builder.enter(rung);
      for (const auto hand : claiming) builder.add(hand, 1);
      if (const NodeId child = tree_.child(node, rung); child != kNoNode) {
        write_their_turn(builder, child, claiming);
      }
      builder.leave();
    }
  }

  static constexpr int kWorkPerNode = 100;
  static constexpr int kWorkPerPoll = 1 << 22;

  const kernels::ShowdownKernels& kernels_ = DUDO_KERNELS(showdown);
  const Round& round_;
  const Ladder& ladder_;
  Player player_;
  const Tree& tree_;
  const Poll& poll_;
  bool remember_;
  int hands_;
  int slots_;
  int rows_;
  int faces_;
  int work_ = 0;
  std::vector<std::vector<std::uint8_t>> counts_;
  std::vector<const std::uint8_t*> their_counts_;
  std::array<Values, 2> payoffs_;  // By claimant, rung, their count and own count.
  ByCount table_{};
  std::vector<Frame> frames_;
  std::vector<Rung> history_;
  std::map<std::vector<Rung>, std::vector<const Pin*>> pins_;
  std::unordered_map<NodeId, std::vector<Rung>> best_;
};

}  // namespace

double best_response_value(const Strategy& strategy, Player player, std::span<const Pin> pins,
                           const Poll& poll) {
  if (pins.empty() && strategy.tree(other(player)).off_tree == OffTree::kUniform) {
    return uniform_best_response_value(strategy.round(), player);
  }
  const auto tree = strategy.explicit_tree(other(player));
  return Response(strategy.round(), player, *tree, pins, poll, false).value();
}

BestResponse best_response(const Strategy& strategy, Player player, const Poll& poll) {
  const auto tree = strategy.explicit_tree(other(player));
  Response response(strategy.round(), player, *tree, {}, poll, true);
  const double value = response.value();
  return {.value = value, .strategy = strategy.with_tree(player, response.best_tree())};
}

double rounding_margin(const Round& round) {
  // A value is a sum of terms whose sizes add up to at most a few times the payoff scale per
  // claim, each through a few times (hands + claims) roundings; and each of the owner's turns
  // may misplace kNegligible of the probability.
  const double claims = round.ladder().size();
  const double hands = round.hands(Player::kOpener).size() + round.hands(Player::kResponder).size();
  const double roundings =
      4 * (hands + claims + kCountSlots) * std::numeric_limits<double>::epsilon();
  return round.payoff_scale() * claims * (roundings + kNegligible);
}

double certify(const Round& round, Player owner, const Tree& tree, std::span<const Pin> pins,
               const Poll& poll) {
  const double conceded =
      rounding_margin(round) +
      (tree.off_tree == OffTree::kUniform
           ? best_response_value(Strategy::uniform(round), other(owner), pins, poll)
           : Response(round, other(owner), tree, pins, poll, false).value());
  return owner == Player::kOpener ? -conceded : conceded;
}

Bounds certify(const Strategy& strategy, std::span<const Pin> pins, const Poll& poll) {
  const auto bound = [&](Player owner) {
    return certify(strategy.round(), owner, strategy.tree(owner), pins, poll);
  };
  return {.lower = bound(Player::kOpener), .upper = bound(Player::kResponder)};
}

}  // namespace dudo
