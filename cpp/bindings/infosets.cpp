#include "dudo/game/infosets.hpp"

#include <map>
#include <string>

#include "bindings.hpp"
#include "dudo/env/observation.hpp"
#include "dudo/strategy/strategy.hpp"
#include "dudo/support/error.hpp"

namespace dudo::bindings {
namespace {

using Integers = Array<std::int64_t>;

/// Calls `use(row, infoset)` for each row of a batch, and names the row in any error.
template <class Use>
void for_each_row(const Round& round, const Integers& hands, const Integers& histories, Use use) {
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

Integers infoset_indices(const Round& round, const Integers& hands, const Integers& histories) {
  const InfosetIndex numbering(round);
  Integers indices(hands.shape(0));
  std::int64_t* const out = indices.mutable_data();
  for_each_row(round, hands, histories, [&](py::ssize_t row, const Infoset& infoset) {
    out[row] = numbering.index(infoset);
  });
  return indices;
}

py::tuple infosets(const Round& round, Player player, const Integers& indices) {
  const InfosetIndex numbering(round);
  const std::size_t rows = indices.size();
  const std::size_t dice = round.dice(player);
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

Array<double> batch_probabilities(const Strategy& strategy, const Integers& hands,
                                  const Integers& histories) {
  const Round& round = strategy.round();
  const ActionIds ids = round.action_ids();
  const py::ssize_t width = round.num_actions();
  Array<double> table({hands.shape(0), width});
  double* const out = table.mutable_data();
  std::fill_n(out, table.size(), 0);
  std::vector<Choice> mix;
  for_each_row(round, hands, histories, [&](py::ssize_t row, const Infoset& infoset) {
    strategy.choices(infoset.hand, infoset.history, mix);
    for (const auto [rung, probability] : mix) {
      const int id = rung == Choice::kChallenge ? ids.challenge() : round.action(rung).id(ids);
      out[(row * width) + id] = probability;
    }
  });
  return table;
}

Array<std::uint8_t> observations(const Round& round, const Integers& hands,
                                 const Integers& histories) {
  const Match match(round.rules(), {round.dice(Player::kOpener), round.dice(Player::kResponder)});
  const Observer observer(match);
  const Position start(match, match.dice(), 0);
  const py::ssize_t width = observer.layout().size;
  Array<std::uint8_t> table({hands.shape(0), width});
  std::uint8_t* const out = table.mutable_data();
  std::fill_n(out, table.size(), 0);
  for_each_row(round, hands, histories, [&](py::ssize_t row, const Infoset& infoset) {
    Position position = start;
    for (const Rung rung : infoset.history) position.claim(round.ladder().claim(rung));
    const Hand hand(round.rules(),
                    round.hands(player_after(infoset.history.size())).hand(infoset.hand));
    observer.write_observation(View(position, position.player(), hand), out + (row * width));
  });
  return table;
}

/// By spot: where each legal move leads, by its rung.
std::vector<std::map<Rung, Spot>> moves_by_spot(const Round& round) {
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
  module.def("infoset_indices", infoset_indices);
  module.def("infosets", infosets);
  module.def("observe_infosets", observations);
  module.def("batch_probabilities", batch_probabilities);
}

}  // namespace dudo::bindings
