#include "table_in_play.hpp"

#include <array>
#include <charconv>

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

}  // namespace

py::object TableInPlay::label(Action action) const {
  return borrowed_item(game_->actions, action.id(table().match().action_ids()));
}

py::tuple TableInPlay::payoffs() const {
  return by_seat(table().match(), [&](Seat seat) { return play_.payoff(seat); });
}

template <class Show>
py::tuple TableInPlay::each_legal(Show show) const {
  const std::vector<Action> legal = play_.legal_actions();
  return tuple_of(std::ssize(legal), [&](int at) { return show(legal[at]); });
}

py::tuple TableInPlay::legal_actions() const {
  return each_legal([&](Action action) { return label(action); });
}

py::tuple TableInPlay::legal_action_ids() const {
  return each_legal([ids = table().match().action_ids()](Action action) { return action.id(ids); });
}

/// What a `View` holds of this round, such as "1 2,5 2,2 0 1x4 2x2": its seat and hand, everyone's
/// dice, the opener, "p" and any veterans' seats in a palifico round, and the claims.
std::string TableInPlay::infoset_key(Seat seat) const {
  const Position& position = table().position();
  // NOLINTNEXTLINE(*-member-init): it has room for every claim, at the length of "100x12 ".
  std::array<char, 7 * (kMaxPlayers * kMaxDice * kMaxFaces + kMaxPlayers + kMaxDice)> text;
  char* end = text.data();
  const auto add = [&](int value, char after) {
    end = std::to_chars(end, end + 3, static_cast<unsigned>(value)).ptr;
    *end++ = after;
  };
  add(seat, ' ');
  for (int face = 1; face <= position.rules().faces; ++face) {
    for (int left = table().hand(seat).showing(face_of(face)); left > 0; --left) add(face, ',');
  }
  end[-1] = ' ';
  for (Seat at = 0; at < position.players(); ++at) add(position.dice(at), ',');
  end[-1] = ' ';
  add(position.opener(), ' ');
  if (position.palifico()) {
    *end++ = 'p';
    for (Seat at = 0; at < position.players(); ++at) {
      if ((position.veterans() & seat_bit(at)) != 0) *end++ = static_cast<char>('0' + at);
    }
    *end++ = ' ';
  }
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
  if (id == nullptr || play_.round_ended()) return std::nullopt;
  const Action action = Action::from_id(table().match().action_ids(), PyLong_AsLong(id));
  return table().position().is_legal(action) ? std::optional(action) : std::nullopt;
}

py::object TableInPlay::apply(Action action, Seat seat) {
  if (action.is_claim()) {
    play_.apply(action, seat);
    return py::none();
  }
  const NoCollection whole;
  GameTable after = play_;
  after.apply(action, seat);
  const py::tuple all = results_of(*game_, table().match().action_ids(), after.table().past());
  play_ = std::move(after);
  return borrowed_item(all, std::ssize(all) - 1);
}

}  // namespace dudo::bindings
