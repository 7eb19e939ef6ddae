#include "table_in_play.hpp"

#include <array>
#include <charconv>

#include "dudo/support/error.hpp"

namespace dudo::bindings {
namespace {

/// In Python 3.11 any allocation may collect garbage, whose finalizers let other threads in.
class NoCollection {
 public:
  NoCollection() : was_enabled_(PyGC_Disable() != 0) {}
  NoCollection(const NoCollection&) = delete;
  NoCollection& operator=(const NoCollection&) = delete;
  ~NoCollection() {
    if (was_enabled_) PyGC_Enable();
  }

 private:
  bool was_enabled_;
};

py::object borrowed_item(const py::tuple& items, Py_ssize_t at) {
  PyObject* item = PyTuple_GetItem(items.ptr(), at);
  if (item == nullptr) throw py::error_already_set();
  return py::reinterpret_borrow<py::object>(item);
}

}  // namespace

py::object TableInPlay::label(Action action) const {
  return borrowed_item(game_->actions, action.id(table_.match().action_ids()));
}

double TableInPlay::payoff(Seat seat) const {
  if (!ending_) return table_.payoff(seat);
  const auto& [claim, claimant, caller, count, calza, caller_right] = *ending_;
  if (const auto* round = std::get_if<MultiwayRound>(&game_->lone_round)) {
    return round->payoff(seat, {claimant, caller, claim.quantity, count, calza});
  }
  const auto& round = std::get<Round>(game_->lone_round);
  const double openers = calza ? round.calza_payoffs()[caller][caller_right ? 1 : 0]
                               : round.payoff(Player::kOpener, kPlayers[claimant],
                                              table_.position().last_rung(), count);
  return seat == 0 ? openers : -openers;
}

py::tuple TableInPlay::payoffs() const {
  return by_seat(table_.match(), [&](Seat seat) { return payoff(seat); });
}

template <class Show>
py::tuple TableInPlay::each_legal(Show show) const {
  if (ending_) return py::tuple(0);
  const std::vector<Action> legal = table_.position().legal_actions();
  return tuple_of(std::ssize(legal), [&](int at) { return show(legal[at]); });
}

py::tuple TableInPlay::legal_actions() const {
  return each_legal([&](Action action) { return label(action); });
}

py::tuple TableInPlay::legal_action_ids() const {
  return each_legal([ids = table_.match().action_ids()](Action action) { return action.id(ids); });
}

/// All that a `View` holds, such as "1 2,5 2,2 0 1x4 2x2": its seat and hand, everyone's dice, the
/// opener, "p" in a palifico round, and the claims.
std::string TableInPlay::infoset_key(Seat seat) const {
  const Position& position = table_.position();
  // NOLINTNEXTLINE(*-member-init): it has room for every claim, at the length of "100x12 ".
  std::array<char, 7 * (kMaxPlayers * kMaxDice * kMaxFaces + kMaxPlayers + kMaxDice)> text;
  char* end = text.data();
  const auto add = [&](int value, char after) {
    end = std::to_chars(end, end + 3, static_cast<unsigned>(value)).ptr;
    *end++ = after;
  };
  add(seat, ' ');
  for (int face = 1; face <= position.rules().faces; ++face) {
    for (int left = table_.hand(seat).showing(face_of(face)); left > 0; --left) add(face, ',');
  }
  end[-1] = ' ';
  for (Seat at = 0; at < position.players(); ++at) add(position.dice(at), ',');
  end[-1] = ' ';
  add(position.opener(), ' ');
  if (position.palifico()) end = std::copy_n("p ", 2, end);
  position.for_each_claim([&](Seat /*maker*/, Claim claim) {
    add(claim.quantity, 'x');
    add(number(claim.face), ' ');
  });
  return {text.data(), end - 1};
}

std::optional<Action> TableInPlay::recognise(py::handle given) const {
  PyObject* key = given.ptr();
  if (!PyLong_CheckExact(key) && !PyUnicode_Check(key)) return std::nullopt;
  PyObject* id = PyDict_GetItem(game_->ids.ptr(), key);
  if (id == nullptr || ending_) return std::nullopt;
  const Action action = Action::from_id(table_.match().action_ids(), PyLong_AsLong(id));
  return table_.position().is_legal(action) ? std::optional(action) : std::nullopt;
}

py::object TableInPlay::apply(Action action, Seat seat) {
  if (ending_) throw IllegalMoveError("the round is over");
  if (action.is_claim()) {
    table_.apply(action, seat);
    return py::none();
  }
  const NoCollection whole;
  Table after = table_;
  const Reveal reveal = *after.apply(action, seat);
  py::object result = result_of(reveal, after);
  const auto earlier = std::ssize(results_);
  results_ = tuple_of(earlier + 1,
                      [&](int at) { return at < earlier ? borrowed_item(results_, at) : result; });
  if (std::holds_alternative<std::monostate>(game_->lone_round)) {
    table_ = std::move(after);
  } else {
    ending_ = reveal;
  }
  return result;
}

/// It fills a `RoundResult` itself, as that frozen class's `__init__` takes longer than a move.
py::object TableInPlay::result_of(const Reveal& reveal, const Table& after) const {
  const Position& position = table_.position();
  const py::tuple history(position.num_claims());
  const py::tuple claimants(position.num_claims());
  position.for_each_claim([&, made = 0](Seat maker, Claim claim) mutable {
    fill(history, made, label(claim));
    fill(claimants, made++, py::int_(maker));
  });
  const auto change = [&](Seat seat) { return after.position().dice(seat) - position.dice(seat); };
  const bool wild_cancelled =
      !position.palifico() && position.rules().wild != position.match_rules().wild;
  const std::array<py::object, 10> values{
      rolls_of(table_),
      history,
      claimants,
      py::bool_(position.palifico()),
      label(reveal.calza ? Action::calza() : Action::challenge()),
      py::int_(reveal.caller),
      py::bool_(reveal.caller_right),
      py::int_(reveal.count),
      by_seat(table_.match(), change),
      py::bool_(wild_cancelled)};
  auto* type = reinterpret_cast<PyTypeObject*>(game_->result_type.ptr());
  py::object result = owned(type->tp_new(type, py::tuple().ptr(), nullptr));
  for (int at = 0; const py::object& value : values) {
    const py::object name = borrowed_item(game_->result_fields, at++);
    if (PyObject_GenericSetAttr(result.ptr(), name.ptr(), value.ptr()) != 0) {
      throw py::error_already_set();
    }
  }
  return result;
}

}  // namespace dudo::bindings
