#include "dudo/opponents/habit_counts.hpp"
#include "dudo/play/profile_bot.hpp"
#include "play.hpp"

namespace dudo::bindings {
namespace {

py::list profiles_of(const py::list& listed, int people) {
  std::vector<PlayedMatch> matches;
  for (const py::handle each : listed) {
    const auto parts = each.cast<py::tuple>();
    matches.push_back(
        {parts[0].cast<Match>(), parts[1].cast<Past>(), parts[2].cast<std::vector<int>>()});
  }
  std::vector<Profile> profiles;
  {
    const py::gil_scoped_release unlocked;
    profiles = learn_profiles(matches, people, python_poll());
  }
  py::list found;
  for (const Profile& profile : profiles) found.append(profile);
  return found;
}

/// For the last round of a past: by seat, the habits as counted and as the bot would have them.
Array<double> habits_of(const Past& past, const Bot& bot) {
  std::vector<double> numbers;
  const FinishedRound& round = *past.rounds().at(past.size() - 1);
  for (Seat seat = 0; seat < round.position.players(); ++seat) {
    for (const HabitCounts& row : {count_habits(round, seat), expect_habits(round, seat, bot)}) {
      for (const auto& [times, occasions] : row) numbers.insert(numbers.end(), {times, occasions});
    }
  }
  return to_array(numbers);
}

}  // namespace

void bind_profile(py::module_& module) {
  py::class_<Profile>(module, "Profile")
      .def(py::init<std::vector<float>>())
      .def("numbers", &Profile::numbers);
  module.def("learn_profiles", profiles_of);
  module.def("profile_bot", profile_bot);
  module.def("count_habits", habits_of);
}

}  // namespace dudo::bindings
