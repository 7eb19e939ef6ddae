#include "dudo/game/infosets.hpp"

#include <map>
#include <string>

#include "dudo/env/observation.hpp"
#include "dudo/multiway/strategy.hpp"
#include "dudo/strategy/policy.hpp"
#include "dudo/support/error.hpp"
#include "wide_index.hpp"

namespace dudo::bindings {
namespace {

using Integers = Array<std::int64_t>;

/// Calls `use(row, infoset)` for each row of a batch, and names the row in any error.
template <class Use>
void for_each_row(const AnyRound& round, const Integers& hands, const Integers& histories,
                  Use use) {
  if (hands.ndim() != 2 || histories.ndim() != 2 || hands.shape(0) != histories.shape(0)) {
    throw InputError("a batch needs two tables with a row each for every information set");
  }
  const py::ssize_t rows = hands.shape(0);
  const std::size_t dice = hands.shape(1);
  const std::size_t width = histories.shape(1);
  for (py::ssize_t row = 0; row < rows; ++row) {
    try {
      use(row, read_infoset(round, {hands.data() + (row * dice), dice},
                            {histories.data() + (row * width), width}));
    } catch (const IllegalMoveError& error) {
      throw IllegalMoveError("row " + std::to_string(row) + ": " + error.what());
    } catch (const InputError& error) {
      throw InputError("row " + std::to_string(row) + ": " + error.what());
    }
    if (row % (1 << 16) == 0 && PyErr_CheckSignals() != 0) throw py::error_already_set();
  }
}

Integers infoset_indices(const InfosetIndex& numbering, const Integers& hands,
                         const Integers& histories) {
  numbering.check_fits();
  Integers indices(hands.shape(0));
  std::int64_t* const out = indices.mutable_data();
  for_each_row(numbering.round(), hands, histories, [&](py::ssize_t row, const Infoset& infoset) {
    out[row] = numbering.index(infoset);
  });
  return indices;
}

py::tuple infosets(const InfosetIndex& numbering, Seat player, const Integers& indices) {
  numbering.check_fits();
  const AnyRound& round = numbering.round();
  round.check_seat(player);
  const std::size_t rows = indices.size();
  const std::size_t dice = round.hands(player).dice();
  const std::size_t width = round.ladder().size();
  Integers hands({rows, dice});
  Integers histories({rows, width});
  for (std::size_t row = 0; row < rows; ++row) {
    const Infoset found = numbering.infoset(player, indices.data()[row]);
    write_infoset(round, found.hand, found.history, {hands.mutable_data() + (row * dice), dice},
                  {histories.mutable_data() + (row * width), width});
  }
  return py::make_tuple(hands, histories);
}

template <class AnyStrategy>
Array<double> batch_probabilities(const AnyStrategy& strategy, const Integers& hands,
                                  const Integers& histories) {
  const AnyRound round = strategy.round();
  const py::ssize_t width = round.num_actions();
  Array<double> table({hands.shape(0), width});
  double* const out = table.mutable_data();
  std::fill_n(out, table.size(), 0);
  std::vector<Choice> mix;
  for_each_row(round, hands, histories, [&](py::ssize_t row, const Infoset& infoset) {
    strategy.choices(infoset.hand, infoset.history, mix);
    for (const auto [rung, chance] : mix) out[(row * width) + round.action_id(rung)] = chance;
  });
  return table;
}

Array<std::uint8_t> observations(const AnyRound& round, const Integers& hands,
                                 const Integers& histories) {
  const Match match(round.rules(), round.dice());
  const Observer observer(match);
  const Position start(match, match.dice(), 0);
  const py::ssize_t width = observer.layout().size;
  Array<std::uint8_t> table({hands.shape(0), width});
  std::uint8_t* const out = table.mutable_data();
  std::fill_n(out, table.size(), 0);
  for_each_row(round, hands, histories, [&](py::ssize_t row, const Infoset& infoset) {
    Position position = start;
    for (const Rung rung : infoset.history) position.claim(round.ladder().claim(rung));
    const Hand hand(round.rules(), round.hands(position.player()).hand(infoset.hand));
    observer.write_observation(View(position, position.player(), hand), out + (row * width));
  });
  return table;
}

/// Calls `function(player, hands, histories)`, which the caller keeps alive, with the GIL held.
Policy python_policy(const AnyRound& round, py::handle function) {
  return [&round, function](std::span<const Question> questions, std::span<double> answers) {
    const py::gil_scoped_acquire gil;
    const Seat player = round.seat_after(questions.front().history.size());
    const std::size_t rows = answers.size() / round.num_actions();
    const std::size_t dice = round.hands(player).dice();
    const std::size_t width = round.ladder().size();
    Array<std::int64_t> hands({rows, dice});
    Array<std::int64_t> histories({rows, width});
    std::int64_t* roll = hands.mutable_data();
    std::int64_t* history = histories.mutable_data();
    for (const Question& question : questions) {
      for (const auto hand : question.hands) {
        write_infoset(round, static_cast<int>(hand), question.history, {roll, dice},
                      {history, width});
        roll += dice;
        history += width;
      }
    }
    const auto table = function(player, hands, histories).cast<Array<double>>();
    if (std::cmp_not_equal(table.size(), answers.size())) {
      throw InputError("the policy's answer has the wrong size");
    }
    std::copy_n(table.data(), answers.size(), answers.begin());
  };
}

/// By spot: where each legal move leads, by its rung.
std::vector<std::map<Rung, Spot>> moves_by_spot(const AnyRound& round) {
  std::vector<std::map<Rung, Spot>> moves(round.spots().size());
  for (std::size_t spot = 0; spot < moves.size(); ++spot) {
    for (const auto [rung, to] : round.spots().moves(static_cast<Spot>(spot)))
      moves[spot][rung] = to;
  }
  return moves;
}

}  // namespace

void bind_infosets(py::module_& module) {
  module.def("moves_by_spot", moves_by_spot);
  using Self = InfosetIndex;
  py::class_<Self, std::shared_ptr<Self>>(module, "InfosetIndex")
      .def(py::init<AnyRound>())
      .def("size", [](const Self& self, Seat seat) { return as_integer(self.wide_size(seat)); })
      .def("index",
           [](const Self& self, const std::vector<Face>& roll, const std::vector<Claim>& history) {
             const AnyRound& round = self.round();
             const std::vector<Rung> rungs = round.ladder().rungs_of(history);
             const int hand = round.hands(round.seat_after(rungs.size())).index(roll);
             return as_integer(self.wide_index(hand, rungs));
           })
      .def("infoset",
           [](const Self& self, Seat seat, const py::int_& index) {
             const auto [hand, rungs] = self.infoset(seat, as_wide_index(index));
             const auto roll = self.round().hands(seat).hand(hand);
             return std::pair(std::vector(roll.begin(), roll.end()), rungs);
           })
      .def("indices", infoset_indices)
      .def("infosets", infosets);
  module.def("observe_infosets", observations);
  module.def("batch_probabilities", batch_probabilities<Strategy>);
  module.def("batch_probabilities", batch_probabilities<MultiwayStrategy>);
  module.def(
      "tabulate",
      [](const AnyRound& round, py::handle policy) {
        return tabulate_trees(round, python_policy(round, policy));
      },
      ReleaseGil());
}

}  // namespace dudo::bindings
