// A run's work in progress as 32-bit words: the floor and the sizes, then the state, the nodes and
// the entries as they lie in memory. Changing one of those types changes the checkpoint format.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "cfr/run.hpp"
#include "dudo/support/error.hpp"

namespace dudo::cfr {
namespace {

static_assert(std::endian::native == std::endian::little);
static_assert(sizeof(Node) == 12 && sizeof(Entry) == 24);

struct Header {
  Floor floor;
  std::uint32_t nodes;
  std::uint32_t entries;
};

void require(bool holds) {
  if (!holds) throw InputError("the solver's saved state is not one of this round");
}

template <class T>
void put(std::vector<std::uint32_t>& words, std::span<const T> values) {
  const std::size_t at = words.size();
  words.resize(at + (values.size_bytes() / sizeof(std::uint32_t)));
  std::memcpy(&words[at], values.data(), values.size_bytes());
}

template <class T>
std::vector<T> take(std::span<const std::uint32_t>& words, std::size_t count) {
  const std::size_t length = count * sizeof(T) / sizeof(std::uint32_t);
  require(count > 0 && length <= words.size());
  std::vector<T> values(count);
  std::memcpy(static_cast<void*>(values.data()), words.data(), count * sizeof(T));
  words = words.subspan(length);
  return values;
}

/// Enough for memory safety. A tree that is merely nonsense earns a bad certificate.
void validate(const GrowingTree& tree, const Round& round) {
  const auto& nodes = tree.nodes;
  require(nodes.size() > 2 && nodes[0].claim == 0 && nodes[0].first_child == 1 &&
          nodes[0].first_entry == 0 && nodes[1].first_entry == 0 &&
          nodes.back().first_child == tree.size() &&
          nodes.back().first_entry == tree.entries.size() &&
          std::ranges::is_sorted(nodes, {}, &Node::first_child) &&
          std::ranges::is_sorted(nodes, {}, &Node::first_entry));
  for (NodeId node = 0; node < tree.size(); ++node) require(nodes[node].first_child > node);
  tree.for_each_node([&](NodeId node, NodeId parent, int depth) {
    if (node == 0) return;
    const NodeId before = node == nodes[parent].first_child ? parent : node - 1;
    require((node == 1 || nodes[node].claim > nodes[before].claim) &&
            std::cmp_less_equal(nodes[node].claim, round.ladder().size()));
    int last = -1;
    for (const Entry& entry : tree.entries_of(node)) {
      require(entry.hand > last && entry.hand < round.hands(player_after(depth - 1)).size() &&
              std::isfinite(entry.regret + entry.challenge_regret + entry.probability +
                            entry.recent + entry.average));
      last = entry.hand;
    }
  });
}

}  // namespace

std::vector<std::uint32_t> Run::save() const {
  const Header header{.floor = floor_,
                      .nodes = static_cast<std::uint32_t>(tree_.nodes.size()),
                      .entries = static_cast<std::uint32_t>(tree_.entries.size())};
  std::vector<std::uint32_t> words;
  put(words, std::span(&header, 1));
  put(words, std::span(&state_, 1));
  put(words, std::span(tree_.nodes));
  put(words, std::span(tree_.entries));
  return words;
}

void Run::restore(std::span<const std::uint32_t> words) {
  const Header header = take<Header>(words, 1).front();
  const State state = take<State>(words, 1).front();
  GrowingTree tree;
  tree.nodes = take<Node>(words, header.nodes);
  tree.entries = take<Entry>(words, header.entries);
  tree.floor = header.floor.lowest();
  const int rungs = tables_.round().ladder().size();
  require(words.empty() && tree.floor >= 0 && tree.floor <= header.floor.rung &&
          header.floor.rung < rungs && state.iterations >= 0 && state.iterations < 0x1p50 &&
          state.explored >= 0);
  validate(tree, tables_.round());
  floor_ = header.floor;
  state_ = state;
  tree_ = std::move(tree);
}

}  // namespace dudo::cfr
