#include "dudo/env/policy_bot.hpp"

#include <cmath>
#include <sstream>
#include <utility>
#include <valarray>

#include "dudo/support/error.hpp"

namespace dudo {
namespace {

/// What masking with a large negative logit may leave.
constexpr double kIllegalTolerance = 1e-9;

[[noreturn]] void refuse(const View& view, Action action, double probability) {
  std::ostringstream text;
  text << to_string(action) << " is not legal but has the probability " << probability << " ("
       << to_string(view) << ")";
  throw InputError(text.str());
}

}  // namespace

PolicyBot::PolicyBot(std::string name, const Match& match, int num_actions, Answer answer)
    : name_(std::move(name)), observer_(match), answer_(std::move(answer)) {
  const ActionIds ids = match.action_ids();
  if (num_actions <= ids.challenge() || num_actions > ids.calza() + 1) {
    throw InputError("the game does not have " + std::to_string(num_actions) + " action ids");
  }
  for (int id = 0; id < num_actions; ++id) actions_.push_back(Action::from_id(ids, id));
}

void PolicyBot::probabilities_of(std::span<const View> views, std::span<ActionMix> mixes) const {
  const std::size_t rows = views.size();
  const std::size_t columns = observer_.layout().size;
  const std::size_t ids = actions_.size();
  std::vector<std::uint8_t> observation(rows * columns);
  std::valarray<bool> legal(rows * ids);  // A vector would pack its bits.
  std::vector<double> answer(rows * ids);
  for (std::size_t row = 0; row < rows; ++row) {
    observer_.validate(views[row]);
    observer_.write_observation(views[row], &observation[row * columns]);
    observer_.write_mask(views[row].position(), {&legal[row * ids], ids});
  }
  answer_({.seat = views.front().seat(),
           .rows = rows,
           .observation = observation,
           .action_mask = {&legal[0], legal.size()},
           .probabilities = answer});
  // A mix is gathered here and copied whole, as the batch's mixes are too many for the cache.
  ActionMix played(ids, {Action::challenge(), 0});
  for (std::size_t row = 0, at = 0; row < rows; ++row) {
    auto end = played.begin();
    for (std::size_t id = 0; id < ids; ++id, ++at) {
      if (answer[at] == 0) continue;
      if (legal[at]) {
        *end++ = {actions_[id], answer[at]};
      } else if (std::isnan(answer[at]) || std::abs(answer[at]) > kIllegalTolerance) {
        refuse(views[row], actions_[id], answer[at]);
      }
    }
    mixes[row].insert(mixes[row].end(), played.begin(), end);
  }
}

}  // namespace dudo
