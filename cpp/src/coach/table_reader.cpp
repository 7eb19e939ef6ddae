#include "coach/table_reader.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "dudo/play/registry.hpp"

namespace dudo::coach {
namespace {

/// The part of a seat's blindness that it has if it is an expert, who bluffs already.
constexpr float kExpertBlindness = 0.5F;
/// Nobody is just one of the kinds, so any claim at all has this chance.
constexpr float kAnyClaim = 1e-3F;
/// The chance that a naive player makes a claim as an expert would.
constexpr float kAsExpert = 0.2F;
/// The chance that an expert changes, in one round, between the solution and `master`'s play.
constexpr float kChangesExpertise = 0.04F;
/// A bot is asked about each hand at each claim. Where the hands are too many to list, a seat's
/// earliest claims go unread past this many questions.
constexpr int kMostQuestions = 6000;
constexpr float kLeastDoubtForKinds = 0.01F;
constexpr std::size_t kMostKeptPasts = 2048;

float unknown_part(const Opponent& opponent) {
  return opponent.perfect || opponent.bot ? static_cast<float>(opponent.doubt) : 1;
}

/// Of all that a round teaches, and of the rounds before it.
std::uint64_t hash_after(std::uint64_t hash, const FinishedRound& round) {
  const auto add = [&](auto number) {
    hash = Random(hash, static_cast<std::uint64_t>(number)).next();
  };
  const Position& position = round.position;
  for (Seat seat = 0; seat < position.players(); ++seat) {
    add((position.dice(seat) * (kMaxDice + 1)) + position.starting_dice(seat));
    add(round.shown[seat].bits());
  }
  for (const int each : {position.opener(), round.caller, round.call.is_calza() ? 1 : 0,
                         position.palifico() ? 1 + static_cast<int>(position.veterans()) : 0}) {
    add(each);
  }
  position.for_each_claim([&](Seat /*maker*/, Claim claim) { add(position.ladder().rung(claim)); });
  return hash;
}

/// The chance that a strategy's player to move does this with a hand.
float chance_in(const Strategy& strategy, const Position& position, Hand hand, Action action) {
  const Round& round = strategy.round();
  std::vector<Choice> mix;
  strategy.choices(round.hands(player_after(position.num_claims())).index(hand.faces()),
                   history_in(round, position), mix);
  for (const auto& [rung, probability] : mix) {
    const Action chosen = rung == Choice::kChallenge ? Action::challenge() : round.action(rung);
    if (chosen == action) return static_cast<float>(probability);
  }
  return 0;
}

/// The ways in which a seat's claims depart from its kinds.
struct Straying {
  float blindness = 0;  ///< As in `Candour`.
  float tilt = 0;
  /// It scales all straying but a naive kind's, for a seat whose play is said to be known.
  float doubt = 1;
};

/// Bayes' rule on a claim by the player to move.
void observe(Players& players, const Position& position, Claim claim, Straying straying,
             SeatRange& range) {
  KindPlay play;
  Floats by_expert;
  for (KindRange& each : range.kinds) {
    players.find(position, *range.hands, each, play);
    Floats chances(each.weights.size());
    if (const float* row = play.row_of(claim)) std::copy_n(row, chances.size(), chances.begin());
    if (std::holds_alternative<MasterKind>(each.kind)) by_expert = chances;
    const bool is_naive = std::holds_alternative<const NaivePlayer*>(each.kind);
    for (std::size_t hand = 0; is_naive && hand < by_expert.size(); ++hand) {
      chances[hand] += kAsExpert * (by_expert[hand] - chances[hand]);
    }
    const float usual =
        std::inner_product(chances.begin(), chances.end(), each.weights.begin(), 0.0F) /
        sum_of(each.weights);
    const float doubt = is_naive ? 1 : straying.doubt;
    const float blind = straying.blindness * (is_naive ? 1 : doubt * kExpertBlindness);
    for (std::size_t hand = 0; hand < chances.size(); ++hand) {
      each.weights[hand] *= chances[hand] + (blind * (usual - chances[hand])) + (doubt * kAnyClaim);
    }
  }
  for (std::size_t hand = 0; hand < range.hands->size(); ++hand) {
    const auto held = static_cast<float>((*range.hands)[hand].count(position.rules(), claim.face));
    const float factor = std::exp(straying.doubt * straying.tilt * held);
    for (KindRange& each : range.kinds) each.weights[hand] *= factor;
  }
  range.normalise();
}

}  // namespace

TableReader::TableReader(const SolvedRounds& solved)
    : solved_(solved),
      model_(network::shipped(NetworkKind::kRanges), 1),
      safe_master_(make_bot("master", {{"adapt", 0}})) {}

ReadTable TableReader::read(const Position& position, const Past& past,
                            std::span<const Opponent> opponents, const Poll& poll) const {
  const TablePast known = read_past(past, poll);
  ReadTable table{.reading = known.reading};
  std::array<int, kMaxPlayers> unread{};
  position.for_each_claim([&](Seat maker, Claim /*claim*/) { ++unread[maker]; });
  for (Seat seat = 0; seat < position.players(); ++seat) {
    if (position.dice(seat) == 0) continue;
    table.ranges[seat] = prior(position, seat, known.seats[seat], opponents[seat], table);
    if (opponents[seat].perfect) table.reading[seat] = {};
  }

  Players players(model_, table.reading, past);
  Position before = position.start();
  position.for_each_claim([&](Seat maker, Claim claim) {
    SeatRange& range = table.ranges[maker];
    const auto questions = --unread[maker] * std::ssize(*range.hands);
    if (network::HandTable::lists(position) || questions < kMostQuestions) {
      const Candour& candour = known.seats[maker].candour;
      observe(players, before, claim,
              {candour.blindness(), candour.tilt(), unknown_part(opponents[maker])}, range);
      if (poll) poll(0);
    }
    before.claim(claim);
  });
  return table;
}

ReadTable TableReader::read_experts(const Position& position, double doubt,
                                    const Poll& poll) const {
  return read(position, kNoPast,
              std::vector(position.players(), Opponent{.perfect = true, .doubt = doubt}), poll);
}

SeatRange TableReader::prior(const Position& position, Seat seat, const SeatPast& known,
                             const Opponent& opponent, ReadTable& table) const {
  const bool listed = network::HandTable::lists(position);
  const Kind master = listed ? Kind(MasterKind{}) : Kind(safe_master_.get());
  SeatRange range = unread_range(position, seat, master);
  range.kinds.clear();
  const auto add = [&](Kind kind, float share) {
    if (share == 0) return;
    range.kinds.push_back({kind, range.weights});
    for (float& weight : range.kinds.back().weights) weight *= share;
  };
  const KindOdds& odds = known.kinds;
  const float unknown = unknown_part(opponent);
  const float perfect = opponent.perfect ? 1 - unknown : 0;
  const float expert = unknown * odds.expert();
  if (const SolvedRound* solved = solved_.find(position)) {
    add(master, expert * (1 - known.solved));
    add(&solved->strategy(), perfect + (expert * known.solved));
  } else {
    add(master, perfect + expert);
  }
  if (!opponent.perfect && opponent.bot) add(opponent.bot.get(), 1 - unknown);
  if (listed && unknown > kLeastDoubtForKinds) {
    for (int kind = 0; kind < KindOdds::kNaiveKinds; ++kind) {
      add(&KindOdds::naive_kinds()[kind], unknown * odds.naive()[kind]);
    }
  } else {  // One stands for all the kinds, where they would be slow or hardly matter.
    const NaivePlayer* naive = &table.stand_ins.emplace_back(odds.habits());
    add(listed ? Kind(naive) : Kind(static_cast<const Bot*>(naive)), unknown - expert);
  }
  range.normalise();
  return range;
}

TablePast TableReader::read_past(const Past& past, const Poll& poll) const {
  const std::vector rounds = past.rounds();
  std::vector<std::uint64_t> hashes{0};
  for (const FinishedRound* round : rounds) hashes.push_back(hash_after(hashes.back(), *round));
  std::size_t done = rounds.size();
  TablePast known;
  {
    const std::scoped_lock lock(mutex_);
    while (done > 0 && !pasts_.contains(hashes[done])) --done;
    if (done > 0) known = pasts_.at(hashes[done]);
  }
  while (done < rounds.size()) {
    weigh_candour(*rounds[done], known);
    weigh_kinds(*rounds[done], known);
    if (poll) poll(0);
    const std::scoped_lock lock(mutex_);
    if (pasts_.size() >= kMostKeptPasts) pasts_.clear();
    pasts_.try_emplace(hashes[++done], known);
  }
  return known;
}

void TableReader::weigh_candour(const FinishedRound& round, TablePast& known) const {
  if (!network::HandTable::lists(round.position)) return;
  ReadTable table;
  Players players(model_, known.reading, kNoPast);
  round.for_each_move([&](const Position& before, Seat seat, Action action) {
    const std::optional<Hand> hand = round.hand(seat);
    if (!hand || !action.is_claim()) return;
    SeatRange& range = table.ranges[seat];
    if (!range.hands) range = prior(before, seat, known.seats[seat], {}, table);
    const Face face = action.claim().face;
    const Rules& rules = before.rules();
    const CountOdds earlier = range.counts(range.weights, rules, face);
    observe(players, before, action.claim(), {}, range);
    known.seats[seat].candour.observe(earlier, range.counts(range.weights, rules, face),
                                      hand->count(rules, face));
  });
}

void TableReader::weigh_kinds(const FinishedRound& round, TablePast& known) const {
  const SolvedRound* solved = solved_.find(round.position);
  const TableModel::Lease model(model_);
  round.for_each_move([&](const Position& before, Seat seat, Action action) {
    const std::optional<Hand> hand = round.hand(seat);
    if (!hand || seat != before.player()) return;
    const network::Menu menu(before);
    const int choice = menu.nearest(action);
    float by_expert = 0;
    if (network::HandTable::lists(before)) {
      const network::HandPlay& expert = model->at(before, known.reading).expert;
      by_expert = expert.row(choice)[expert.hands->index(*hand)];
    } else {
      ActionMix mix;
      safe_master_->probabilities({before, seat, *hand}, mix);
      for (const auto& [made, chance] : mix) {
        by_expert += made == menu.action(choice) ? static_cast<float>(chance) : 0;
      }
    }
    if (solved != nullptr) {
      const float by_solution = chance_in(solved->strategy(), before, *hand, action);
      float& share = known.seats[seat].solved;
      by_expert = std::lerp(by_expert, by_solution, share);
      share = std::lerp(share * (by_solution + kAnyClaim) / (by_expert + kAnyClaim), 0.5F,
                        kChangesExpertise);
    }
    known.seats[seat].kinds.observe(before, menu, *hand, choice, by_expert);
  });
  for (Seat seat = 0; seat < round.position.players(); ++seat) {
    if (round.position.dice(seat) == 0) continue;
    known.seats[seat].kinds.end_round();
    known.reading[seat] = known.seats[seat].kinds.reading(1);
  }
}

}  // namespace dudo::coach
