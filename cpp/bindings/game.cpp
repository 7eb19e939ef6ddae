#include "dudo/game/any_round.hpp"
#include "dudo/game/options.hpp"
#include "dudo/support/error.hpp"
#include "play.hpp"

namespace dudo::bindings {
namespace {

/// From a value for each of `rule_options()`.
Rules make_rules(const std::vector<int>& values) {
  const auto options = rule_options();
  if (values.size() != options.size()) throw InputError("rules need a value for each option");
  Rules rules;
  for (std::size_t at = 0; at < options.size(); ++at) {
    options[at].check(values[at]);
    options[at].set(rules, values[at]);
  }
  return rules;
}

std::vector<int> rule_fields(const Rules& rules) {
  std::vector<int> values;
  for (const RuleOption& option : rule_options()) values.push_back(option.get(rules));
  return values;
}

void bind_rule_options(py::module_& module) {
  py::class_<RuleOption>(module, "RuleOption")
      .def_readonly("name", &RuleOption::name)
      .def_readonly("label", &RuleOption::label)
      .def_readonly("help", &RuleOption::help)
      .def_readonly("lowest", &RuleOption::lowest)
      .def_readonly("highest", &RuleOption::highest)
      .def_property_readonly("kind",
                             [](const RuleOption& self) {
                               return std::array{"number", "face", "word",
                                                 "switch"}[static_cast<int>(self.kind)];
                             })
      .def_property_readonly("words", [](const RuleOption& self) {
        py::list words;
        for (const auto& [word, meaning] : self.words) words.append(py::make_tuple(word, meaning));
        return words;
      });
  module.def("rule_options",
             [] { return std::vector(rule_options().begin(), rule_options().end()); });
}

std::vector<int> rungs_after(const Ladder& ladder, int last) {
  std::vector<int> rungs;
  if (last < kNoRung) return rungs;
  for (int rung = 0; rung < ladder.size(); ++rung) {
    if (ladder.may_follow(last, rung)) rungs.push_back(rung);
  }
  return rungs;
}

Array<std::uint8_t> rolls(const Hands& hands) {
  Array<std::uint8_t> faces({hands.size(), hands.dice()});
  std::uint8_t* next = faces.mutable_data();
  for (int hand = 0; hand < hands.size(); ++hand) {
    for (const Face face : hands.hand(hand)) *next++ = static_cast<std::uint8_t>(face);
  }
  return faces;
}

/// They last as long as the round from which `round` was made.
const Hands& hands_of(const AnyRound& round, Seat seat) {
  round.check_seat(seat);
  return round.hands(seat);
}

/// What rounds of any number of players have.
template <class Kind>
py::class_<Kind> bind_round(py::module_& module, const char* name) {
  py::class_<Kind> kind(module, name);
  py::implicitly_convertible<Kind, AnyRound>();
  return kind.def_property_readonly("has_calza", &Kind::has_calza)
      .def_property_readonly("ladder", &Kind::ladder)
      .def("hands", [](const Kind& self, int seat) { return rolls(hands_of(self, seat)); })
      .def("hand_index",
           [](const Kind& self, int seat, const std::vector<Face>& roll) {
             return hands_of(self, seat).index(roll);
           })
      .def("multiplicities",
           [](const Kind& self, int seat) {
             return to_array(hands_of(self, seat).multiplicities());
           })
      .def("hand_probabilities", [](const Kind& self, int seat) {
        return to_array(hands_of(self, seat).probabilities());
      });
}

}  // namespace

void bind_game(py::module_& module) {
  module.attr("MAX_PLAYERS") = kMaxPlayers;
  module.attr("MAX_DICE") = kMaxDice;
  module.attr("MAX_FACES") = kMaxFaces;

  bind_rule_options(module);
  py::class_<Rules>(module, "Rules")
      .def(py::init<>())
      .def(py::init(&make_rules))
      .def("validate", &Rules::validate)
      .def("fields", rule_fields)
      .def_static("preset", Rules::preset)
      .def_static("preset_names", Rules::preset_names);
  module.def("two_player_relabelling", two_player_relabelling);

  py::class_<Ladder>(module, "Ladder")
      .def(py::init<const Rules&, int>())
      .def("claims",
           [](const Ladder& self) {
             return std::vector(self.claims().begin(), self.claims().end());
           })
      .def("openings", [](const Ladder& self) { return rungs_after(self, kNoRung); })
      .def("raises", rungs_after)
      .def("rungs_of", [](const Ladder& self, const std::vector<Claim>& history) {
        return self.rungs_of(history);
      });

  module.attr("MAX_MULTIWAY_PLAYERS") = kMaxMultiwayPlayers;
  // Python holds the two kinds, and passes either where the core takes any round.
  py::class_<AnyRound>(module, "EitherRound").def(py::init<Round>()).def(py::init<MultiwayRound>());
  bind_round<MultiwayRound>(module, "MultiwayRound")
      .def(py::init<const Rules&, const std::vector<int>&>());
  bind_round<Round>(module, "Round")
      .def(py::init<const Rules&, std::array<int, 2>>())
      .def(py::init<const Rules&, std::array<int, 2>, Payoffs>())
      .def(py::init<const Rules&, std::array<int, 2>, Payoffs, std::optional<CalzaPayoffs>>())
      .def_property_readonly("calza_payoffs", &Round::calza_payoffs)
      .def_property_readonly("payoffs", &Round::payoffs)
      .def("payoff", [](const Round& self, const std::vector<Face>& opener,
                        const std::vector<Face>& responder, const std::vector<Claim>& history,
                        Action call) { return self.payoff(opener, responder, history, call); });
}

}  // namespace dudo::bindings
