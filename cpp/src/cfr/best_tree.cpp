#include "cfr/best_tree.hpp"

#include <limits>
#include <utility>

#include "dudo/evaluate/best_response.hpp"

namespace dudo::cfr {
namespace {

constexpr double kNothing = -std::numeric_limits<double>::infinity();

struct Abandoned : std::exception {};

}  // namespace

BestTree::BestTree(Round round, Player owner)
    : round_(std::move(round)), owner_(owner), secured_(kNothing) {}

Tree BestTree::tree() const {
  const std::scoped_lock lock(mutex_);
  return tree_;
}

double BestTree::offer(Tree tree, const Stopped& stopped) {
  tree.validate(round_, owner_);
  try {
    const double bound = certify(round_, owner_, tree, {}, [&](std::uint64_t /*done*/) {
      if (stopped && stopped()) throw Abandoned();
    });
    const double secured = owner_ == Player::kOpener ? bound : -bound;
    const std::scoped_lock lock(mutex_);
    if (secured > secured_) {
      tree_ = std::move(tree);
      secured_ = secured;
    }
    return secured;
  } catch (const Abandoned&) {
    return kNothing;
  }
}

}  // namespace dudo::cfr
