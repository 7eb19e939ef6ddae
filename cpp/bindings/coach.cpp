#include <algorithm>
#include <tuple>

#include "dudo/coach/advice.hpp"
#include "play.hpp"

namespace dudo::bindings {
namespace {

/// Whether it is perfect, its bot or None, and the doubt or None.
using StatedOpponent = std::tuple<bool, std::shared_ptr<Bot>, std::optional<double>>;

py::tuple plain_move(const MoveAdvice& move) {
  const py::object action = move.move ? py::cast(*move.move) : py::none();
  return py::make_tuple(action, static_cast<int>(move.kind), move.share, move.odds, move.win,
                        move.expert_win, move.loss, move.challenged, move.comes_back, move.told,
                        move.given_up, move.provable_blunder);
}

/// The expected counts, and the likeliest few hands with their chances.
py::tuple plain_reading(const Reading& reading) {
  constexpr int kLikeliest = 5;
  std::vector<double> left = reading.weights;
  py::list likeliest;
  for (int rank = 0; rank < kLikeliest && rank < std::ssize(left); ++rank) {
    const auto best = std::ranges::max_element(left);
    if (*best > 0)
      likeliest.append(py::make_tuple(reading.hands[best - left.begin()].faces(), *best));
    *best = 0;
  }
  return py::make_tuple(reading.expected, likeliest);
}

py::list read_view(const Coach& coach, const OwnedView& view) {
  std::vector<Reading> readings;
  {
    const py::gil_scoped_release unlocked;
    readings = coach.read(view.view(), python_poll());
  }
  py::list weights;
  for (const Reading& reading : readings) weights.append(to_array(reading.weights));
  return weights;
}

py::tuple advise_view(const Coach& coach, const OwnedView& view,
                      const std::vector<StatedOpponent>& opponents, const py::object& played,
                      std::uint64_t seed) {
  AdviceOptions options{.seed = seed};
  if (!played.is_none()) options.played = played.cast<Action>();
  for (const auto& [perfect, bot, doubt] : opponents) {
    options.opponents.push_back(
        {.perfect = perfect, .bot = bot, .doubt = doubt.value_or(Opponent().doubt)});
  }
  Advice advice;
  {
    const py::gil_scoped_release unlocked;
    advice = coach.advise(view.view(), options, python_poll());
  }
  py::list moves;
  for (const MoveAdvice& move : advice.moves) moves.append(plain_move(move));
  py::list readings;
  for (const Reading& reading : advice.readings) readings.append(plain_reading(reading));
  return py::make_tuple(static_cast<int>(advice.source), static_cast<int>(advice.uncertified),
                        advice.exploitability, advice.win, advice.claim_odds, moves,
                        advice.played ? py::object(plain_move(*advice.played)) : py::none(),
                        readings);
}

}  // namespace

void bind_coach(py::module_& module) {
  py::class_<Coach>(module, "Coach")
      .def(py::init<const Rules&>())
      .def(py::init<const MatchSolution&>())
      .def(py::init([](const Strategy& strategy, double lower, double upper) {
        return Coach(Solution{.strategy = strategy, .bounds = {lower, upper}, .converged = true});
      }))
      .def("advise", advise_view)
      .def("read", read_view);
  module.attr("PLAYABLE") = Coach::kPlayable;
}

}  // namespace dudo::bindings
