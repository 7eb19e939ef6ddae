#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "cfr/growing_tree.hpp"
#include "support/thread_pool.hpp"

namespace dudo::cfr {

/// The tree that is to replace another, written level by level by several threads. It keeps its
/// memory from one tree to the next.
class TreeRebuilder {
 public:
  struct Origin {
    NodeId source;  ///< In the old tree, or `kNoNode`.
    NodeId parent;
    Player mover;
  };
  /// An entry's recent and average reach in the old tree.
  using Means = std::pair<float, float>;

  /// The children of some consecutive nodes. Their `first_entry` counts within the part.
  struct Part {
    std::vector<Node> nodes;
    std::vector<Origin> origins;
    std::vector<Entry> entries;
    std::vector<Means> old_means;
  };

  /// Appends a node's children to a part. It may read that node and all before it.
  using Expand = std::function<void(NodeId node, Part& part, int place)>;

  /// If this throws, `tree` is as it was.
  void replace(GrowingTree& tree, const Expand& expand, ThreadPool& pool, const Poll& poll);

  [[nodiscard]] const Node& node(NodeId at) const { return tree_.nodes[at]; }
  [[nodiscard]] const Origin& origin(NodeId at) const { return origins_[at]; }
  [[nodiscard]] const Entry& entry(std::uint32_t at) const { return tree_.entries[at]; }
  [[nodiscard]] Means old_means(std::uint32_t at) const { return old_means_[at]; }

 private:
  /// A part, the nodes that it is below, and where it goes.
  struct Task {
    Part part;
    NodeId first_parent;
    NodeId end_parent;
    NodeId first_node;
    std::uint32_t first_entry;
  };

  void write(Task& task, const Expand& expand, int place);
  void make_room(std::span<Task> tasks);
  void append(const Task& task);

  // These are longer than the counts, so that no thread has to clear them for the others.
  GrowingTree tree_;
  std::vector<Origin> origins_;
  std::vector<Means> old_means_;
  NodeId nodes_ = 0;
  std::uint32_t entries_ = 0;
  std::vector<Task> tasks_;
};

}  // namespace dudo::cfr
