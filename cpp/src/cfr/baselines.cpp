#include "dudo/cfr/baselines.hpp"

#include <algorithm>
#include <cmath>

#include "cfr/full_tree.hpp"
#include "dudo/support/random.hpp"
#include "ranges/showdown.hpp"
#include "support/stopwatch.hpp"

namespace dudo {
namespace {

using cfr::FullTree;

/// All that tells vanilla CFR, CFR+ and discounted CFR apart, at one iteration.
struct IterationWeights {
  double positive_regrets = 1;  ///< What is kept of them after the update.
  double negative_regrets = 1;
  double average = 1;  ///< This iteration's weight there.

  static IterationWeights of(Baseline method, double t) {
    if (method == Baseline::kVanillaCfr) return {};
    if (method == Baseline::kCfrPlus) return {.negative_regrets = 0, .average = t};
    const double power = t * std::sqrt(t);
    return {.positive_regrets = power / (power + 1), .negative_regrets = 0.5, .average = t * t};
  }
};

/// One player's update of every information set, for all hands at once.
class FullWalk {
 public:
  FullWalk(FullTree& tree, Player player)
      : tree_(tree),
        round_(tree.round()),
        player_(player),
        showdown_(round_, player),
        frames_(round_.ladder().size() + 2) {}

  /// Gives the work done.
  std::uint64_t update(IterationWeights weights) {
    weights_ = weights;
    work_ = 0;
    const std::vector<double> certain(round_.hands(player_).size(), 1);
    Values values(showdown_.width());
    visit({}, 0, certain, round_.hands(other(player_)).probabilities(), values);
    return work_;
  }

 private:
  using Reach = std::span<const double>;
  struct Frame {
    std::vector<double> mixes;  // By action and the mover's hand.
    std::vector<double> reach;  // The mover's, after an action.
    Values action_values;       // By action and the player's hand.
  };

  /// Adds to `values` each hand's counterfactual value of a history.
  void visit(FullTree::History at, std::size_t depth, Reach own, Reach theirs,
             std::span<double> values) {
    const bool is_own = at.mover == player_;
    const std::size_t hands = tree_.hands(at);
    const std::size_t width = showdown_.width();
    const std::span regrets = tree_.regrets(at);
    auto& [mixes, reach, action_values] = frames_[depth];
    work_ += hands;
    mixes.resize(regrets.size());
    reach.resize(hands);
    if (is_own) action_values.assign(tree_.actions(at) * width, 0);
    for (std::size_t hand = 0; hand < hands; ++hand) {
      tree_.normalize(regrets, at, hand, &mixes[hand], hands);
    }

    for (std::size_t action = 0; action < tree_.actions(at); ++action) {
      for (std::size_t hand = 0; hand < hands; ++hand) {
        reach[hand] = (is_own ? own : theirs)[hand] * mixes[(action * hands) + hand];
      }
      const auto earned = is_own ? std::span(action_values).subspan(action * width, width) : values;
      if (action < tree_.moves(at).size()) {
        visit(tree_.after(at, action), depth + 1, is_own ? reach : own, is_own ? theirs : reach,
              earned);
      } else {
        add_showdown(at, is_own ? theirs : reach, earned);
      }
    }
    if (!is_own) return;

    const std::span average = tree_.weights(at);
    for (std::size_t hand = 0; hand < hands; ++hand) {
      double value = 0;
      for (std::size_t cell = hand, row = hand; cell < mixes.size(); cell += hands, row += width) {
        value += mixes[cell] * action_values[row];
      }
      for (std::size_t cell = hand, row = hand; cell < mixes.size(); cell += hands, row += width) {
        regrets[cell] += action_values[row] - value;
        regrets[cell] *= regrets[cell] > 0 ? weights_.positive_regrets : weights_.negative_regrets;
        average[cell] += weights_.average * own[hand] * mixes[cell];
      }
      values[hand] += value;
    }
  }

  void add_showdown(FullTree::History at, Reach theirs, std::span<double> values) const {
    const int tally = round_.spots().tally(at.spot);
    const auto counts = round_.counts(other(player_), tally);
    ByCount by_count{};
    for (std::size_t hand = 0; hand < theirs.size(); ++hand) by_count[counts[hand]] += theirs[hand];
    showdown_.add(values, tally, showdown_.by_count(other(at.mover), at.spot, by_count));
  }

  FullTree& tree_;
  const Round& round_;
  Player player_;
  Showdown showdown_;
  std::vector<Frame> frames_;  // By depth.
  IterationWeights weights_;
  std::uint64_t work_ = 0;
};

/// One player's update after one deal: it tries all of its own actions, and draws the opponent's.
class SampledWalk {
 public:
  SampledWalk(FullTree& tree, Player player)
      : tree_(tree), round_(tree.round()), player_(player), showdown_(round_, player) {}

  /// Gives the work done.
  std::uint64_t update(Random& random) {
    random_ = &random;
    work_ = 0;
    for (const Player each : kPlayers) deal_[seat(each)] = draw(round_.hands(each).probabilities());
    visit({});
    return work_;
  }

 private:
  std::size_t draw(std::span<const double> chances) {
    std::size_t drawn = 0;
    double left = random_->unit();
    for (std::size_t next = 0; next < chances.size() && left >= 0; ++next) {
      if (chances[next] > 0) drawn = next;
      left -= chances[next];
    }
    return drawn;
  }

  double visit(FullTree::History at) {
    ++work_;
    const std::size_t hand = deal_[seat(at.mover)];
    const std::size_t actions = tree_.actions(at);
    const auto cell = [&](std::size_t action) { return (action * tree_.hands(at)) + hand; };
    const std::size_t mix = stack_.size();
    stack_.resize(mix + actions);
    tree_.normalize(tree_.regrets(at), at, hand, &stack_[mix], 1);

    double value = 0;
    if (at.mover == player_) {
      for (std::size_t action = 0; action < actions; ++action) {
        const double earned = take(at, action);
        tree_.regrets(at)[cell(action)] += earned;
        value += stack_[mix + action] * earned;
      }
      for (std::size_t action = 0; action < actions; ++action) {
        tree_.regrets(at)[cell(action)] -= value;
      }
    } else {
      // The opponent gets here as often as its own play leads here, which weighs its average.
      for (std::size_t action = 0; action < actions; ++action) {
        tree_.weights(at)[cell(action)] += stack_[mix + action];
      }
      value = take(at, draw(std::span(stack_).subspan(mix)));
    }
    stack_.resize(mix);
    return value;
  }

  double take(FullTree::History at, std::size_t action) {
    if (action < tree_.moves(at).size()) return visit(tree_.after(at, action));
    int count = 0;
    for (const Player each : kPlayers) {
      count += round_.counts(each, round_.spots().tally(at.spot))[deal_[seat(each)]];
    }
    return showdown_.payoffs(other(at.mover), at.spot)[count];
  }

  FullTree& tree_;
  const Round& round_;
  Player player_;
  Showdown showdown_;
  Random* random_ = nullptr;
  std::array<std::size_t, 2> deal_{};
  std::vector<double> stack_;  // The mixes on the way to a history.
  std::uint64_t work_ = 0;
};

}  // namespace

struct BaselineSolver::State {
  State(const Round& round, Baseline chosen, std::uint64_t seed, std::uint64_t memory_limit)
      : method(chosen), random(seed, 0), tree(round, memory_limit) {}

  void iterate() {
    const auto t = static_cast<double>(++iterations);
    if (method == Baseline::kExternalSampling) {
      for (SampledWalk& walk : sampled) work += walk.update(random);
    } else {
      for (FullWalk& walk : full) work += walk.update(IterationWeights::of(method, t));
    }
  }

  Baseline method;
  Random random;
  FullTree tree;
  std::array<FullWalk, 2> full{{{tree, Player::kOpener}, {tree, Player::kResponder}}};
  std::array<SampledWalk, 2> sampled{{{tree, Player::kOpener}, {tree, Player::kResponder}}};
  std::uint64_t iterations = 0;
  std::uint64_t work = 0;
};

BaselineSolver::BaselineSolver(const Round& round, Baseline method, std::uint64_t seed,
                               std::uint64_t memory_limit)
    : state_(std::make_unique<State>(round, method, seed, memory_limit)) {}
BaselineSolver::BaselineSolver(BaselineSolver&&) noexcept = default;
BaselineSolver& BaselineSolver::operator=(BaselineSolver&&) noexcept = default;
BaselineSolver::~BaselineSolver() = default;

void BaselineSolver::run(std::uint64_t iterations, double seconds, const Poll& poll) {
  constexpr std::uint64_t kWorkPerPoll = 1 << 18;
  const Stopwatch watch;
  for (std::uint64_t polled = work(); state_->iterations < iterations;) {
    state_->iterate();
    if (watch.seconds() >= seconds) return;
    if (!poll || work() - polled < kWorkPerPoll) continue;
    polled = work();
    poll(state_->iterations);
  }
}

std::uint64_t BaselineSolver::iterations() const { return state_->iterations; }
std::uint64_t BaselineSolver::work() const { return state_->work; }
Strategy BaselineSolver::strategy() const { return state_->tree.average(); }

}  // namespace dudo
