#include "past.hpp"

#include <array>
#include <memory>
#include <string>

#include "dudo/support/error.hpp"
#include "tuples.hpp"

namespace dudo::bindings {
namespace {

/// With a 0 at the end for each die that is not known.
py::tuple shown_roll(Hand known, int dice) {
  py::tuple roll = roll_of(known);
  if (known.size() == dice) return roll;
  return tuple_of(
      dice, [&](int die) { return die < known.size() ? borrowed_item(roll, die) : py::int_(0); });
}

/// It fills a `RoundResult` itself, as that frozen class's `__init__` takes longer than a move.
py::object result_of(const TableGame& game, ActionIds ids, const FinishedRound& round) {
  const Position& position = round.position;
  const py::tuple history(position.num_claims());
  const py::tuple claimants(position.num_claims());
  position.for_each_claim([&, made = 0](Seat maker, Claim claim) mutable {
    fill(history, made, borrowed_item(game.actions, ids.of(claim)));
    fill(claimants, made++, py::int_(maker));
  });
  const auto hand = [&](Seat seat) { return shown_roll(round.shown[seat], position.dice(seat)); };
  const bool wild_cancelled =
      !position.palifico() && position.rules().wild != position.match_rules().wild;
  const std::array<py::object, 11> values{
      tuple_of(position.players(), hand),
      history,
      claimants,
      py::bool_(position.palifico()),
      borrowed_item(game.actions, round.call.id(ids)),
      py::int_(round.caller),
      py::bool_(round.caller_right),
      py::cast(round.count),
      tuple_of(position.players(), [&](Seat seat) { return py::int_(round.dice_change[seat]); }),
      py::bool_(wild_cancelled),
      seats_of(position.veterans())};
  auto* type = reinterpret_cast<PyTypeObject*>(game.result_type.ptr());
  py::object result = owned(type->tp_new(type, py::tuple().ptr(), nullptr));
  for (int at = 0; const py::object& value : values) {
    const py::object name = borrowed_item(game.result_fields, at++);
    if (PyObject_GenericSetAttr(result.ptr(), name.ptr(), value.ptr()) != 0) {
      throw py::error_already_set();
    }
  }
  return result;
}

/// The last owner of a past may be a thread without the GIL.
struct DropWithGil {
  void operator()(PyObject* object) const {
    const py::gil_scoped_acquire gil;
    Py_DECREF(object);
  }
};
/// Null stands for the empty tuple.
using KeptTuple = std::unique_ptr<PyObject, DropWithGil>;

py::tuple lent(const KeptTuple& kept) {
  return kept ? py::reinterpret_borrow<py::tuple>(kept.get()) : py::tuple();
}

/// A past and one more round, in which each seat had `dice` and showed at least `rolls`.
Past past_with(const Past& past, const Match& match, const std::vector<int>& dice,
               const std::vector<std::vector<Face>>& rolls, Seat opener, bool palifico,
               Seats veterans, const std::vector<Claim>& history, Action call, Seat caller,
               bool caller_right, std::optional<int> count,
               const std::vector<std::int8_t>& dice_change) {
  Position position(match, dice, opener, palifico, veterans);
  for (const Claim claim : history) position.claim(claim);
  if (call.is_claim()) throw InputError("a round ends with dudo or calza, not " + to_string(call));
  const bool legal = call.is_calza() ? position.may_calza(caller)
                                     : position.may_challenge() && caller == position.player();
  if (!legal) position.refuse(call, caller);
  if (rolls.size() != dice.size() || dice_change.size() != dice.size()) {
    throw InputError("it needs a hand and a change of dice for each seat");
  }
  FinishedRound round{.position = position,
                      .call = call,
                      .caller = caller,
                      .caller_right = caller_right,
                      .count = count};
  for (Seat seat = 0; seat < match.players(); ++seat) {
    round.shown[seat] = Hand(match.rules(), rolls[seat]);
    round.dice_change[seat] = dice_change[seat];
  }
  return past.then(match, round);
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param)
py::tuple results_of(const TableGame& game, ActionIds ids, Past past) {
  static const PastSummary<KeptTuple> results;
  return lent(results.of(past, [&](const KeptTuple& kept, const FinishedRound& round) {
    const py::tuple before = lent(kept);
    const auto earlier = std::ssize(before);
    py::tuple all = tuple_of(earlier + 1, [&](int at) {
      return at < earlier ? borrowed_item(before, at) : result_of(game, ids, round);
    });
    return KeptTuple(all.release().ptr());
  }));
}

void bind_past(py::module_& module) {
  py::class_<TableGame, std::shared_ptr<TableGame>>(module, "TableGame")
      .def(py::init<Match, std::shared_ptr<InfosetIndex>, py::tuple, py::dict, py::object,
                    py::tuple>());
  py::class_<Past>(module, "Past").def(py::init()).def("then", past_with);
}

}  // namespace dudo::bindings
