#include "dudo/game/table.hpp"

#include "dudo/support/error.hpp"
#include "table_in_play.hpp"

namespace dudo::bindings {
namespace {

OwnedView make_view(const Match& match, const std::vector<int>& dice, Seat opener, bool palifico,
                    Seats had_palifico, const std::vector<Claim>& history,
                    std::optional<Seat> viewer, const std::vector<Face>& roll, const Past& past) {
  Position position(match, dice, opener, palifico, had_palifico);
  for (const Claim claim : history) position.claim(claim);
  const Seat seat = checked_seat(viewer.value_or(position.player()), match);
  const Hand hand(match.rules(), roll);
  if (hand.size() != position.dice(seat)) {
    throw InputError("the hand has " + std::to_string(hand.size()) + " dice, but seat " +
                     std::to_string(seat) + (viewer ? "" : ", whose turn it is,") + " has " +
                     std::to_string(position.dice(seat)));
  }
  return {.match = match, .position = position, .seat = seat, .hand = hand, .past = past};
}

py::list claims_made(const OwnedView& self) {
  py::list claims;
  self.position.for_each_claim(
      [&](Seat maker, Claim claim) { claims.append(std::pair(maker, claim)); });
  return claims;
}

Table make_table(const Match& match, std::uint64_t seed, const std::vector<int>& dice, Seat opener,
                 bool palifico, unsigned had_palifico) {
  return {match, Random(seed, 0), dice, opener, palifico, had_palifico};
}

void deal(Table& self, const std::vector<std::vector<Face>>& rolls) {
  std::vector<Hand> hands;
  hands.reserve(rolls.size());
  for (const auto& roll : rolls) hands.emplace_back(self.match().rules(), roll);
  self.deal(hands);
}

OwnedView view_of(const Table& self, Seat seat) {
  return OwnedView::of(self, checked_seat(seat, self.match()));
}

}  // namespace

Seat checked_seat(Seat seat, const Match& match) {
  if (seat >= 0 && seat < match.players()) return seat;
  throw InputError("a seat must be from 0 to " + std::to_string(match.players() - 1) + ", not " +
                   std::to_string(seat));
}

void bind_table(py::module_& module) {
  module.attr("MAX_ROUNDS") = kMaxRounds;

  py::class_<Match>(module, "Match").def(py::init<const Rules&, std::vector<int>>());

  bind_past(module);

  py::class_<OwnedView>(module, "View")
      .def(py::init(&make_view))
      .def_readonly("seat", &OwnedView::seat)
      .def("hand", [](const OwnedView& self) { return roll_of(self.hand); })
      .def("dice",
           [](const OwnedView& self) {
             return by_seat(self.match, [&](Seat seat) { return self.position.dice(seat); });
           })
      .def("opener", [](const OwnedView& self) { return self.position.opener(); })
      .def("player", [](const OwnedView& self) { return self.position.player(); })
      .def("palifico", [](const OwnedView& self) { return self.position.palifico(); })
      .def("veterans", [](const OwnedView& self) { return seats_of(self.position.veterans()); })
      .def("past",
           [](const OwnedView& self, const TableGame& game) {
             return results_of(game, self.match.action_ids(), self.past);
           })
      .def("wild", [](const OwnedView& self) { return self.position.rules().wild; })
      .def("claims", claims_made)
      .def("legal_actions", [](const OwnedView& self) { return self.position.legal_actions(); })
      .def("claim_probability",
           [](const OwnedView& self, Claim claim) { return self.view().claim_probability(claim); })
      .def("describe", [](const OwnedView& self) { return to_string(self.view()); });

  py::class_<Table>(module, "Table")
      .def(py::init(&make_table))
      .def_static("from_snapshot", Table::from_snapshot)
      .def("snapshot", &Table::snapshot)
      .def("set_past", &Table::set_past)
      .def("deal", deal)
      .def("view", view_of)
      .def("winner",
           [](const Table& self) {
             return self.winner() == kNoSeat ? std::nullopt : std::optional(self.winner());
           })
      .def("hands", rolls_of)
      .def("places", [](const Table& self) {
        return by_seat(self.match(), [&](Seat seat) { return self.place(seat); });
      });
  bind_table_base(module);
}

}  // namespace dudo::bindings
