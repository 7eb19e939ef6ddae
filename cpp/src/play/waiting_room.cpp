#include "play/waiting_room.hpp"

#include <algorithm>
#include <exception>

namespace dudo {

void WaitingRoom::add(const BatchedBot& bot, const Turn& turn) {
  const Seat seat = turn.view.seat();
  const auto found = std::ranges::find_if(
      queues_, [&](const Queue& queue) { return queue.bot == &bot && queue.seat == seat; });
  if (found == queues_.end()) {
    queues_.push_back({.bot = &bot, .seat = seat, .turns = {turn}});
  } else {
    found->turns.push_back(turn);
  }
}

std::span<const WaitingRoom::Turn> WaitingRoom::decide(const std::string& where) {
  decided_.clear();
  for (Queue& queue : queues_) {
    if (!queue.turns.empty()) decide(queue, where);
    queue.turns.clear();
  }
  return decided_;
}

void WaitingRoom::decide(Queue& queue, const std::string& where) {
  views_.clear();
  mixes_.resize(std::max(mixes_.size(), queue.turns.size()));
  for (const Turn& turn : queue.turns) {
    mixes_[views_.size()].clear();
    views_.push_back(turn.view);
  }
  const View* at_fault = nullptr;
  try {
    queue.bot->probabilities_of(views_, std::span(mixes_).first(views_.size()));
    for (std::size_t row = 0; row < views_.size(); ++row) {
      Turn& turn = decided_.emplace_back(queue.turns[row]);
      at_fault = &views_[row];
      turn.action = sample(mixes_[row], *turn.random);
      if (!turn.view.position().is_legal(turn.action)) turn.view.position().refuse(turn.action);
    }
  } catch (const std::exception& error) {
    const std::string view = at_fault == nullptr ? "" : " (" + to_string(*at_fault) + ")";
    std::throw_with_nested(
        BotError("the bot " + queue.bot->name() + " failed " + where + view + ": " + error.what()));
  }
}

}  // namespace dudo
