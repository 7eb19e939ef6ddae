#include "cfr/best_bounds.hpp"

#include <algorithm>
#include <limits>

#include "evaluate/certify.hpp"

namespace dudo::cfr {

CertifiedTree::CertifiedTree(const KernelTables& tables, Player player, Tree made, ThreadPool& pool,
                             const Poll& poll)
    : owner(player) {
  made.validate(tables.round(), owner);
  if (!tables.pins().empty()) {
    const Strategy played = Strategy::uniform(tables.round()).with_tree(owner, made);
    check_obeys(tables.subgame(), played, owner, tables.pins());
  }
  const double bound = certify(tables.subgame(), owner, made, tables.pins(), pool, poll);
  secured = owner == Player::kOpener ? bound : -bound;
  tree = std::make_shared<const Tree>(std::move(made));
}

void BestBounds::offer(const CertifiedTree& certified) {
  const std::scoped_lock lock(mutex_);
  count(certified, 0);
  if (!history_.empty()) history_ = {{0, history_.back().second}};
}

void BestBounds::open(double target) {
  const std::scoped_lock lock(mutex_);
  target_ = target;
  if (history_.back().second.exploitability() > target) at_target_.reset();
  for (RunTotals& each : totals_) each.open = true;
  catch_up();
}

void BestBounds::post(int run, StepReport report) {
  const std::scoped_lock lock(mutex_);
  RunTotals& own = totals_[run];
  own.iterations += report.iterations;
  own.work += report.work;
  worths_[run][own.work] = report.worth;
  if (report.certified) {
    early_.emplace(std::pair(own.work, run), std::pair(std::move(*report.certified), own));
  }
  catch_up();
}

void BestBounds::close(int run) {
  const std::scoped_lock lock(mutex_);
  totals_[run].open = false;
  catch_up();
}

std::optional<Bounds> BestBounds::bounds_at(double work) const {
  const std::scoped_lock lock(mutex_);
  if (slowest() < work) return std::nullopt;
  const auto later =
      std::ranges::upper_bound(history_, work, {}, &std::pair<double, Bounds>::first);
  return std::prev(later)->second;
}

double BestBounds::worth_at(int run, double work) const {
  const std::scoped_lock lock(mutex_);
  const auto later = worths_[run].upper_bound(work);
  return later == worths_[run].begin() ? -std::numeric_limits<double>::infinity()
                                       : std::prev(later)->second;
}

Bounds BestBounds::bounds() const {
  const std::scoped_lock lock(mutex_);
  return history_.back().second;
}

bool BestBounds::target_is_met() const { return bounds().exploitability() <= target_; }

Tree BestBounds::tree(Player owner) const {
  const std::scoped_lock lock(mutex_);
  return *best_[seat(owner)]->tree;
}

BestBounds::RunTotals BestBounds::totals(int run) const {
  const std::scoped_lock lock(mutex_);
  return totals_[run];
}

BestBounds::RunTotals BestBounds::counted() const {
  const std::scoped_lock lock(mutex_);
  if (at_target_) return *at_target_;
  return {.iterations = std::min(totals_[0].iterations, totals_[1].iterations),
          .work = std::min(totals_[0].work, totals_[1].work)};
}

double BestBounds::slowest() const {
  double least = std::numeric_limits<double>::infinity();
  for (const RunTotals& each : totals_) least = each.open ? std::min(least, each.work) : least;
  return least;
}

void BestBounds::catch_up() {
  while (!early_.empty() && early_.begin()->first.first <= slowest() &&
         history_.back().second.exploitability() > target_) {
    const auto& [certified, totals] = early_.begin()->second;
    count(certified, totals.work);
    if (history_.back().second.exploitability() <= target_) at_target_ = totals;
    early_.erase(early_.begin());
  }
}

void BestBounds::count(const CertifiedTree& certified, double work) {
  std::optional<CertifiedTree>& best = best_[seat(certified.owner)];
  if (best && best->secured >= certified.secured) return;
  best = certified;
  if (!best_[0] || !best_[1]) return;
  history_.emplace_back(history_.empty() ? 0 : std::max(work, history_.back().first),
                        Bounds{.lower = best_[0]->secured, .upper = -best_[1]->secured});
}

}  // namespace dudo::cfr
