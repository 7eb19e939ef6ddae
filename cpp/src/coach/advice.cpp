#include "dudo/coach/advice.hpp"

#include <string>
#include <utility>

#include "coach/analysis.hpp"
#include "dudo/support/error.hpp"

namespace dudo {

struct Coach::Parts {
  Parts(const Rules& rules, std::optional<MatchSolution> match, std::optional<Solution> round)
      : solved(rules, std::move(match), std::move(round)), reader(solved) {}

  void check_rules(const Position& position) const {
    if (position.match_rules() != solved.rules()) {
      throw InputError("the advice is for other rules than the table's");
    }
    if (position.end_rung() == 0) {
      throw InputError("the match is over, so there is nothing to advise");
    }
  }

  coach::SolvedRounds solved;
  coach::TableReader reader;
};

Coach::Coach(const Rules& rules)
    : parts_(std::make_shared<Parts>(rules, std::nullopt, std::nullopt)) {}

Coach::Coach(const MatchSolution& match)
    : parts_(std::make_shared<Parts>(match.match().rules(), match, std::nullopt)) {}

Coach::Coach(const Solution& round)
    : parts_(std::make_shared<Parts>(round.strategy.round().rules(), std::nullopt, round)) {}

Advice Coach::advise(const View& view, const AdviceOptions& options, const Poll& poll) const {
  const Position& position = view.position();
  const Seat seat = view.seat();
  parts_->check_rules(position);
  if (seat != position.player() && !position.may_calza(seat)) {
    throw InputError("it is seat " + std::to_string(position.player()) +
                     "'s turn, but this is seat " + std::to_string(seat) + "'s view");
  }
  if (view.hand().size() != position.dice(seat)) {
    throw InputError("advice needs all of the seat's dice");
  }
  if (const auto& played = options.played;
      played && !(played->is_calza() && position.may_calza(seat))) {
    if (seat != position.player() || !position.is_legal(*played)) position.refuse(*played, seat);
  }

  AdviceOptions checked = options;
  if (checked.opponents.empty()) checked.opponents.resize(position.players());
  if (std::ssize(checked.opponents) != position.players()) {
    throw InputError("there must be an opponent for each of the " +
                     std::to_string(position.players()) + " seats, or none");
  }
  checked.opponents[seat] = {};
  for (const Opponent& opponent : checked.opponents) {
    if (!(opponent.doubt >= 1e-6 && opponent.doubt <= 1)) {
      throw InputError("doubt must be from 1e-6 to 1, not " + std::to_string(opponent.doubt));
    }
  }
  return coach::analyse(view, checked, parts_->solved, parts_->reader, poll);
}

std::vector<Reading> Coach::read(const View& view, const Poll& poll) const {
  const Position& position = view.position();
  parts_->check_rules(position);
  const std::vector<Opponent> unknown(position.players());
  return coach::readings_of(position,
                            parts_->reader.read(position, view.past(), unknown, poll).ranges);
}

}  // namespace dudo
