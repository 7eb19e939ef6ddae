#include "cfr/tree_rebuilder.hpp"

#include <algorithm>

namespace dudo::cfr {
namespace {

constexpr NodeId kTasksPerThread = 4;
// Enough to repay a task, and few enough for its part to stay in the cache.
constexpr NodeId kLeastNodes = 32;
constexpr NodeId kMostNodes = 1024;

template <class Item>
void lengthen(std::vector<Item>& items, std::size_t size) {
  // With less to spare than a vector would take, as these are most of a solve's memory.
  if (items.capacity() < size) items.reserve(size + (size / 4));
  if (items.size() < size) items.resize(size);
}

}  // namespace

void TreeRebuilder::replace(GrowingTree& tree, const Expand& expand, ThreadPool& pool,
                            const Poll& poll) {
  lengthen(tree_.nodes, tree.nodes.size());
  lengthen(origins_, tree.nodes.size());
  lengthen(tree_.entries, tree.entries.size());
  lengthen(old_means_, tree.entries.size());
  tree_.floor = tree.floor;
  tree_.nodes[0] = tree.nodes[0];
  origins_[0] = {.source = 0, .parent = 0, .mover = Player::kOpener};
  nodes_ = 1;
  entries_ = 0;

  const NodeId most_tasks = pool.size() == 1 ? 1 : kTasksPerThread * pool.size();
  tasks_.resize(most_tasks);
  for (NodeId next = 0; next < nodes_;) {
    const NodeId each =
        std::clamp((nodes_ - next + most_tasks - 1) / most_tasks, kLeastNodes, kMostNodes);
    std::size_t count = 0;
    for (; count < most_tasks && next < nodes_; ++count) {
      tasks_[count].first_parent = next;
      tasks_[count].end_parent = next = std::min(next + each, nodes_);
    }
    pool.for_each(
        count, [&](std::size_t at, int place) { write(tasks_[at], expand, place); }, poll);
    make_room(std::span(tasks_).first(count));
    pool.for_each(count, [&](std::size_t at, int /*place*/) { append(tasks_[at]); });
  }

  tree_.nodes.resize(nodes_ + 1);
  tree_.nodes.back() = {.first_child = nodes_, .first_entry = entries_, .step = 0, .spot = 0};
  tree_.entries.resize(entries_);
  std::swap(tree, tree_);
  tasks_.clear();
}

void TreeRebuilder::write(Task& task, const Expand& expand, int place) {
  Part& part = task.part;
  part.nodes.clear();
  part.origins.clear();
  part.entries.clear();
  part.old_means.clear();
  for (NodeId parent = task.first_parent; parent < task.end_parent; ++parent) {
    tree_.nodes[parent].first_child = static_cast<NodeId>(part.nodes.size());
    expand(parent, part, place);
  }
}

void TreeRebuilder::make_room(std::span<Task> tasks) {
  for (Task& task : tasks) {
    task.first_node = nodes_;
    task.first_entry = entries_;
    nodes_ += static_cast<NodeId>(task.part.nodes.size());
    entries_ += static_cast<std::uint32_t>(task.part.entries.size());
  }
  lengthen(tree_.nodes, nodes_ + 1);
  lengthen(origins_, nodes_);
  lengthen(tree_.entries, entries_);
  lengthen(old_means_, entries_);
}

void TreeRebuilder::append(const Task& task) {
  const Part& part = task.part;
  for (NodeId parent = task.first_parent; parent < task.end_parent; ++parent) {
    tree_.nodes[parent].first_child += task.first_node;
  }
  std::ranges::transform(part.nodes, tree_.nodes.begin() + task.first_node, [&](Node node) {
    node.first_entry += task.first_entry;
    return node;
  });
  std::ranges::copy(part.origins, origins_.begin() + task.first_node);
  std::ranges::copy(part.entries, tree_.entries.begin() + task.first_entry);
  std::ranges::copy(part.old_means, old_means_.begin() + task.first_entry);
}

}  // namespace dudo::cfr
