#include "dudo/lp/public_tree.hpp"

#include <cmath>
#include <cstddef>
#include <string>

#include "dudo/strategy/strategy.hpp"
#include "dudo/support/error.hpp"

namespace dudo {
namespace {

constexpr int kMostNodesLog2 = 24;

}  // namespace

PublicTree::PublicTree(const Spots& spots) {
  if (const double nodes = count_histories(spots); nodes > 1 << kMostNodesLog2) {
    throw TooLargeError("the public tree of this round has about 2^" +
                        std::to_string(static_cast<int>(std::ceil(std::log2(nodes)))) +
                        " nodes, and the limit is 2^" + std::to_string(kMostNodesLog2));
  }
  for (std::size_t node = 0; node < rung.size(); ++node) {
    first_child.push_back(static_cast<std::int32_t>(rung.size()));
    for (const auto move : spots.moves(spot[node])) {
      parent.push_back(static_cast<std::int32_t>(node));
      rung.push_back(move.rung);
      depth.push_back(static_cast<std::int8_t>(depth[node] + 1));
      spot.push_back(move.to);
    }
  }
  first_child.push_back(static_cast<std::int32_t>(rung.size()));
}

}  // namespace dudo
