#include "opponents/table_model.hpp"

#include <algorithm>
#include <utility>

namespace dudo {

const RoundModel::Turn& RoundModel::at(const Position& position, const TableReading& reading) {
  const auto claims = static_cast<std::size_t>(position.num_claims());
  if (turns_.size() <= claims) turns_.resize(claims + 1);
  Position before = position.start();
  const RoundStart start(position);
  if (known_ == 0 || start != payoffs_->start() || position.veterans() != veterans_ ||
      reading != turns_[0].belief.reading()) {
    known_ = 0;
    payoffs_.emplace(network_.equity, start);
    veterans_ = position.veterans();
    turns_[0].belief.start(before, reading);
    find_play(network_.expert(), before, turns_[0].expert);
    known_ = 1;
  }
  position.for_each_claim([&](Seat /*maker*/, Claim claim) {
    const auto depth = static_cast<std::size_t>(before.num_claims()) + 1;
    Turn& turn = turns_[depth];
    const bool is_new = depth >= known_ || turn.after != claim;
    if (is_new) {
      known_ = depth;
      turn.after = claim;
      turn.belief = turns_[depth - 1].belief;
      turn.belief.observe(before, claim, turns_[depth - 1].expert, naive_);
    }
    before.claim(claim);
    if (!is_new) return;
    find_play(network_.expert(), before, turn.expert);
    known_ = depth + 1;
  });
  return turns_[claims];
}

void RoundModel::find_play(const network::Network& network, const Position& position,
                           network::HandPlay& play) {
  passes_.inputs.truncate(0);
  passes_.describe(position, turns_[position.num_claims()].belief.seats(), *payoffs_, head_, play);
  passes_.run(network, head_, play);
}

TableModel::Lease::Lease(const TableModel& model) : model_(model) {
  const std::scoped_lock lock(model.mutex_);
  std::vector<Idle>& idle = model.idle_;
  if (idle.empty()) {
    round_ = std::make_unique<RoundModel>(*model.network_);
    return;
  }
  // The one that this thread had last is likely to hold the round that it is playing.
  const auto own = std::ranges::find(idle, std::this_thread::get_id(), &Idle::last_user);
  const auto taken = own != idle.end() ? own : idle.begin();
  round_ = std::move(taken->round);
  idle.erase(taken);
}

TableModel::Lease::~Lease() {
  const std::scoped_lock lock(model_.mutex_);
  model_.idle_.push_back({.last_user = std::this_thread::get_id(), .round = std::move(round_)});
}

const TableModel::Summary& TableModel::summary(const Past& past) const {
  return summaries_.of(past, [this](const Summary& before, const FinishedRound& round) {
    return read_round(before, round);
  });
}

TableModel::Summary TableModel::read_round(Summary summary, const FinishedRound& round) const {
  if (!network::HandTable::lists(round.position)) return summary;
  const Lease model(*this);
  // An expert may play as `master` does under this reading, or may keep to safe play.
  std::vector<float> by_expert(round.position.num_claims() + 1);
  const auto for_each_shown = [&](const TableReading& reading, const auto& visit) {
    round.for_each_move([&](const Position& before, Seat seat, Action action) {
      const std::optional<Hand> hand = round.hand(seat);
      if (!hand || seat != before.player()) return;
      const network::HandPlay& expert = model->at(before, reading).expert;
      const int choice = expert.menu.nearest(action);
      float& chance = by_expert[before.num_claims()];
      chance += expert.row(choice)[expert.hands->index(*hand)] / 2;
      visit(before, expert.menu, *hand, choice, chance);
    });
  };
  for_each_shown(summary.reading, [](const auto&... /*move*/) {});
  for_each_shown(TableReading{}, [&](const Position& before, const auto&... move) {
    summary.kinds[before.player()].observe(before, move...);
  });
  for (Seat seat = 0; seat < round.position.players(); ++seat) {
    if (round.position.dice(seat) == 0) continue;
    summary.kinds[seat].end_round();
    summary.reading[seat] = summary.kinds[seat].reading(adapt_);
  }
  return summary;
}

}  // namespace dudo
