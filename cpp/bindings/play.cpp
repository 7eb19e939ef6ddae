#include "play.hpp"

#include "dudo/play/as_strategy.hpp"
#include "dudo/play/equilibrium.hpp"
#include "dudo/play/registry.hpp"
#include "dudo/play/simulate.hpp"

namespace dudo::bindings {
namespace {

/// A user's bot. `decide` takes a `View`, and returns a list of (action, probability).
class PythonBot final : public Bot {
 public:
  PythonBot(std::string name, Match match, py::function decide)
      : name_(std::move(name)),
        match_(std::move(match)),
        decide_(shared_function(std::move(decide))) {}

  [[nodiscard]] std::string name() const override { return name_; }
  [[nodiscard]] bool reads_past() const override { return true; }

  void probabilities(const View& view, ActionMix& mix) const override {
    const py::gil_scoped_acquire gil;
    for (const py::handle item : (*decide_)(copy_of(view))) {
      const auto [action, probability] = item.cast<std::pair<Action, double>>();
      if (probability > 0 && !view.position().is_legal(action)) view.position().refuse(action);
      mix.push_back({action, probability});
    }
  }

 private:
  /// The position is rebuilt on this bot's own match, as the table's may not live as long.
  [[nodiscard]] OwnedView copy_of(const View& view) const {
    const Position& seen = view.position();
    std::vector<int> dice(seen.players());
    for (Seat seat = 0; seat < seen.players(); ++seat) dice[seat] = seen.dice(seat);
    Position position(match_, dice, seen.opener(), seen.palifico(), seen.veterans());
    seen.for_each_claim([&](Seat /*maker*/, Claim claim) { position.claim(claim); });
    return {.match = match_,
            .position = position,
            .seat = view.seat(),
            .hand = view.hand(),
            .past = view.past()};
  }

  std::string name_;
  Match match_;
  std::shared_ptr<const py::function> decide_;
};

/// The caller sees to it that the bot meets only the strategy's own dice.
std::shared_ptr<Bot> strategy_bot(const Strategy& strategy) {
  return std::make_shared<EquilibriumBot>([strategy](MatchState /*dice*/) { return strategy; },
                                          nullptr);
}

py::list stated_mix(const Bot& self, const OwnedView& view) {
  py::list mix;
  for (const auto& [action, probability] : checked_probabilities(self, view.view())) {
    mix.append(std::pair(action, probability));
  }
  return mix;
}

Action act(const Bot& self, const OwnedView& view, std::uint64_t seed) {
  Random random(seed, 0);
  return sample(checked_probabilities(self, view.view()), random);
}

py::list describe_bots() {
  py::list bots;
  for (const BotType& type : bot_types()) {
    py::list parameters;
    for (const auto& [name, value, lowest, highest, help, whole] : type.parameters) {
      parameters.append(py::make_tuple(name, value, lowest, highest, help, whole));
    }
    py::list files;
    if (type.file) files.append(py::make_tuple(type.file->name, type.file->help));
    bots.append(py::make_tuple(type.name, type.summary, parameters, files));
  }
  return bots;
}

py::tuple run_matches(const Match& match, const std::vector<const Bot*>& bots,
                      std::uint64_t first_match, std::uint64_t matches, std::uint64_t seed,
                      bool random_seating, int threads, const py::object& progress) {
  const SimulationOptions options{.matches = matches,
                                  .seed = seed,
                                  .seating = random_seating ? Seating::kRandom : Seating::kFixed,
                                  .threads = threads,
                                  .first_match = first_match};
  SimulationTotals totals;
  {
    const py::gil_scoped_release unlocked;
    totals = simulate(match, bots, options, python_poll(progress));
  }
  py::list rows;
  for (const BotTotals& bot : totals.bots) {
    std::vector row{bot.challenges_won, bot.challenges_lost, bot.calzas_won, bot.calzas_lost};
    row.insert(row.end(), bot.challenge_moments.begin(), bot.challenge_moments.end());
    row.insert(row.end(), bot.places.begin() + 1, bot.places.begin() + 1 + match.players());
    rows.append(row);
  }
  return py::make_tuple(std::vector{totals.truncated, totals.rounds, totals.decisions}, rows);
}

Strategy write_out(const BotInRound& seated, py::handle progress) {
  const py::gil_scoped_release unlocked;
  return strategy_from_bot(seated, python_poll(progress));
}

}  // namespace

void bind_play(py::module_& module) {
  bind_table(module);

  py::class_<Bot, std::shared_ptr<Bot>>(module, "Bot")
      .def("name", &Bot::name)
      .def("probabilities", stated_mix)
      .def("act", act);
  module.def("bot_types", describe_bots);
  module.def("make_bot", [](std::string_view name, const BotSettings& settings,
                            const std::optional<std::filesystem::path>& file) {
    return file ? make_bot(name, settings, *file) : make_bot(name, settings);
  });
  module.def(
      "python_bot", [](std::string name, Match match, py::function decide) -> std::shared_ptr<Bot> {
        return std::make_shared<PythonBot>(std::move(name), std::move(match), std::move(decide));
      });
  module.def("strategy_bot", strategy_bot);
  module.def("simulate", run_matches);
  py::class_<BotInRound>(module, "BotInRound")
      .def(py::init<Round, const Bot&, Match, Seat>(), py::keep_alive<1, 3>());
  module.def("strategy_from_bot", write_out, py::arg(), py::arg() = py::none());
}

}  // namespace dudo::bindings
