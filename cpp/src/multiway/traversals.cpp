#include "multiway/traversals.hpp"

#include <functional>

namespace dudo::multiway {
namespace {

/// Each subtree at this depth is a task for a thread.
constexpr int kTaskDepth = 2;

bool is_task(const Node& node, int depth) { return depth == kTaskDepth && !node.children.empty(); }

struct Subtree {
  Node* node;
  Place place;
};

/// The tasks that the others reach, in the order in which a walk meets them.
void find_tasks(const KernelTables& tables, Node& node, const Place& place, Seat seat,
                std::vector<Subtree>& tasks) {
  if (is_task(node, place.depth)) tasks.push_back({&node, place});
  for (int child = 0; place.depth < kTaskDepth && child < std::ssize(node.children); ++child) {
    if (place.mover != seat && node.children[child].mass == 0) continue;
    find_tasks(tables, node.children[child], place.after(tables, node, child), seat, tasks);
  }
}

class RegretTraversal : Walk<RegretTraversal> {
 public:
  /// `done` has a row for each task, unless this walk is one.
  RegretTraversal(const KernelTables& tables, Seat seat, kernels::DenseRegretRule rule,
                  Scratch& scratch, const float* done = nullptr)
      : Walk(tables, seat), rule_(rule), scratch_(scratch), done_(done) {}

  void run(Node& node, const Place& place, float* values) {
    HandValues hand_values(tables_, seat_, values);
    visit(node, place, hand_values);
    hand_values.finish();
  }

 private:
  friend Walk;

  void visit(Node& node, const Place& place, HandValues& hand_values) {
    if (done_ != nullptr && is_task(node, place.depth)) {
      std::transform(done_, done_ + width_, hand_values.row(), hand_values.row(), std::plus());
      done_ += width_;
    } else {
      Walk::visit(node, place, hand_values);
    }
  }

  void own_turn(Node& node, const Place& place, HandValues& hand_values) {
    if (node.children.empty()) {
      hand_values.add_showdown(tables_.previous(seat_), node.spot, place);
      return;
    }
    float* values = scratch_.at(place.depth, node.actions() * width_);
    for (int action = 0; action < node.actions(); ++action) {
      value_action(node, place, action, values + (action * width_));
    }
    kernels::DenseRegretRule rule = rule_;
    rule.damping *= place.mass_without(seat_);  // As the values are weighted.
    tables_.kernels.regret(side_, node.turn(), values, rule, hand_values.row());
  }

  kernels::DenseRegretRule rule_;
  Scratch& scratch_;
  const float* done_;
};

class ReachTraversal {
 public:
  struct Task {
    Node* node;
    Floats reach;
  };

  /// With `tasks`, it lists them and goes no deeper.
  ReachTraversal(const KernelTables& tables, Seat seat, Play play, float weight, Scratch& scratch,
                 std::vector<Task>* tasks = nullptr)
      : tables_(tables),
        seat_(seat),
        play_(play),
        weight_(weight),
        scratch_(scratch),
        tasks_(tasks) {}

  /// Gives a bit for each tally under which a showdown may need `reach`.
  unsigned visit(Node& node, int depth, Seat mover, const float* reach) {
    unsigned tallies = tables_.tally_bit(node.spot);
    if (node.children.empty()) return tallies;
    if (tasks_ != nullptr && is_task(node, depth)) {
      tasks_->push_back({&node, Floats(reach, reach + tables_.width(seat_))});
      return tables_.every_tally_bit();
    }
    if (mover == seat_) {
      own_turn(node, depth, reach);
    } else {
      for (Node& child : node.children) {
        tallies |= visit(child, depth + 1, tables_.next(mover), reach);
      }
    }
    return tallies;
  }

 private:
  void own_turn(Node& node, int depth, const float* reach) {
    const kernels::Side& side = tables_.side(seat_);
    const std::size_t width = tables_.width(seat_);
    float* part = scratch_.at(depth, (node.actions() + 1) * width);
    kernels::Turn turn = node.turn();
    if (play_ == Play::kAverage) {
      turn.mix = part + width;
      tables_.kernels.average_mix(side, turn, turn.mix);
    }
    for (int action = 0; action < turn.actions; ++action) {
      const std::size_t row = action * width;
      const float mass = tables_.kernels.take_action(side, reach, turn.mix + row, weight_,
                                                     turn.averages + row, part);
      const int child = action - node.first_move();
      (child < 0 ? node.challenging : node.children[child].mass) = mass;
      if (mass == 0) continue;
      unsigned tallies = child < 0
                             ? tables_.tally_bit(node.spot)
                             : visit(node.children[child], depth + 1, tables_.next(seat_), part);
      // Growth answers the average with moves that the tree lacks.
      if (child >= 0 && play_ == Play::kAverage) tallies = tables_.every_tally_bit();
      tables_.kernels.sum_reach(side, tables_.round().dice(seat_), part, tallies,
                                &node.sums[static_cast<std::size_t>(action) * tables_.tallies()]);
    }
  }

  const KernelTables& tables_;
  Seat seat_;
  Play play_;
  float weight_;
  Scratch& scratch_;
  std::vector<Task>* tasks_;
};

}  // namespace

void Traversals::update(const KernelTables& tables, Node& root, Seat seat,
                        kernels::DenseRegretRule rule) {
  const std::size_t width = tables.width(seat);
  const Place start = Place::start(tables);
  std::vector<Subtree> tasks;
  find_tasks(tables, root, start, seat, tasks);
  Floats values((tasks.size() + 1) * width);
  const auto work = [&](std::uint64_t at, int thread) {
    RegretTraversal(tables, seat, rule, scratch_[thread])
        .run(*tasks[at].node, tasks[at].place, &values[at * width]);
  };
  in_parallel(tasks.size(), work);
  RegretTraversal(tables, seat, rule, scratch_[0], values.data())
      .run(root, start, &values[tasks.size() * width]);
}

void Traversals::propagate_reach(const KernelTables& tables, Node& root, Seat seat, Play play,
                                 float weight) {
  std::vector<ReachTraversal::Task> tasks;
  ReachTraversal(tables, seat, play, weight, scratch_[0], &tasks)
      .visit(root, 0, 0, tables.odds(seat));
  const Seat mover = tables.round().seat_after(kTaskDepth);
  const auto work = [&](std::uint64_t at, int thread) {
    ReachTraversal(tables, seat, play, weight, scratch_[thread])
        .visit(*tasks[at].node, kTaskDepth, mover, tasks[at].reach.data());
  };
  in_parallel(tasks.size(), work);
}

}  // namespace dudo::multiway
