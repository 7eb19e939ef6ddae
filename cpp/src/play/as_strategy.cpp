#include "dudo/play/as_strategy.hpp"

#include <algorithm>
#include <exception>
#include <functional>
#include <map>
#include <numeric>
#include <sstream>
#include <string>
#include <utility>

#include "dudo/play/batched_bot.hpp"
#include "dudo/support/error.hpp"

namespace dudo {
namespace {

constexpr double kMostDecisions = 1 << 24;
/// Few enough for a slow bot to hear Ctrl-C, and enough for all the hands of five dice.
constexpr std::size_t kHandsAtOnce = 256;

[[noreturn]] void refuse(double decisions) {
  std::ostringstream message;
  message.precision(2);
  message << "writing this bot out would take about " << decisions
          << " of its decisions or more, and the limit is " << kMostDecisions
          << " for each player; an audit bounds a larger policy";
  throw TooLargeError(message.str());
}

Position first_position(const Round& round, const Match& match, Seat opener) {
  if (match.players() != 2) {
    throw InputError("the round has two players, but its match has " +
                     std::to_string(match.players()));
  }
  if (match.rules() != round.rules()) throw InputError("the round and its match differ in rules");
  std::array dice{round.dice(Player::kOpener), round.dice(Player::kResponder)};
  if (opener == 1) std::swap(dice[0], dice[1]);
  return {match, dice, opener};
}

/// Walks one player's tree: every claim of the opponent, and the moves that the bot makes.
class Writer {
 public:
  Writer(const BotInRound& seated, Player owner, const Poll& poll)
      : seated_(&seated),
        poll_(&poll),
        owner_(owner),
        hands_(seated.round().hands(owner).size()),
        calza_rung_(seated.round().spots().calza_rung()) {}

  /// Chen's stratified sampling: of all the histories of one hand that end on the same rung and
  /// player, one drawn at random is expanded, and stands for them all.
  double estimated_decisions() {
    // A few rich hands may make most of the tree, so the samples are spread over all the hands.
    const std::size_t samples = std::min<std::size_t>(hands_, 256);
    const double hands_per_sample = static_cast<double>(hands_) / static_cast<double>(samples);
    Random random(0, 0);
    double total = 0;
    for (std::size_t sample = 0; sample < samples && total <= kMostDecisions; ++sample) {
      const std::uint32_t hand = sample * (hands_ - 1) / (samples - 1);
      std::map<std::pair<Rung, Seat>, Stratum> strata{
          {{kNoRung, 0}, {seated_->start(), hands_per_sample}}};
      for (; !strata.empty(); strata.erase(strata.begin())) {
        const auto& [position, histories] = strata.begin()->second;
        if (is_own_turn(position)) total += histories;
        for (const Rung rung : next_rungs(position, hand)) {
          const std::pair key(rung, 1 - position.player());
          Stratum& stratum = strata.try_emplace(key, Stratum{position, 0}).first->second;
          stratum.histories += histories;
          if (random.unit() * stratum.histories < histories) stratum.drawn = after(position, rung);
        }
      }
    }
    return total;
  }

  Tree write() {
    std::vector<std::uint32_t> all(hands_);
    std::iota(all.begin(), all.end(), 0);
    decisions_ = 0;
    visit(seated_->start(), all);
    return builder_.finish();
  }

 private:
  struct Stratum {
    Position drawn;
    double histories;
  };
  struct Entry {
    Rung rung;
    std::uint32_t hand;
    double probability;
  };

  [[nodiscard]] bool is_own_turn(const Position& position) const {
    return player_after(position.num_claims()) == owner_;
  }

  /// Of at most `kHandsAtOnce` hands.
  std::vector<ActionMix> mixes_of(const Position& position, std::span<const std::uint32_t> hands) {
    decisions_ += hands.size();
    if (decisions_ % kHandsAtOnce < hands.size() && *poll_) (*poll_)(0);
    if (static_cast<double>(decisions_) > 2 * kMostDecisions)
      refuse(static_cast<double>(decisions_));
    std::vector<View> views;
    views.reserve(hands.size());
    for (const std::uint32_t hand : hands) views.push_back(seated_->view(position, hand));
    std::vector<ActionMix> mixes(views.size());
    auto checked = mixes.end();
    try {
      ask_together(seated_->bot(), views, mixes);
      for (checked = mixes.begin(); checked != mixes.end(); ++checked) {
        *checked = checked_mix(position, std::move(*checked));
      }
      return mixes;
    } catch (const std::exception& error) {
      if (checked == mixes.end())
        checked = std::find_if(mixes.begin(), mixes.end() - 1, std::mem_fn(&ActionMix::empty));
      std::throw_with_nested(BotError("the bot " + seated_->bot().name() + " failed (" +
                                      to_string(views[checked - mixes.begin()]) +
                                      "): " + error.what()));
    }
  }

  std::vector<Rung> next_rungs(const Position& position, std::uint32_t hand) {
    std::vector<Rung> rungs;
    if (is_own_turn(position)) {
      const std::vector<ActionMix> mixes = mixes_of(position, {&hand, 1});
      for (const auto& [action, probability] : mixes.front()) {
        if (action.is_claim()) rungs.push_back(position.ladder().rung(action.claim()));
      }
      return rungs;
    }
    for (int rung = position.last_rung() + 1; rung < position.end_rung(); ++rung) {
      if (position.may_claim(rung)) rungs.push_back(static_cast<Rung>(rung));
    }
    return rungs;
  }

  void visit(const Position& position, std::span<const std::uint32_t> hands) {
    if (is_own_turn(position)) return visit_own_moves(position, hands);
    for (const Rung rung : next_rungs(position, 0)) {
      builder_.enter(rung);
      visit(after(position, rung), hands);
      builder_.leave();
    }
  }

  void visit_own_moves(const Position& position, std::span<const std::uint32_t> hands) {
    std::vector<Entry> entries;
    while (!hands.empty()) {
      const auto asked = hands.first(std::min(hands.size(), kHandsAtOnce));
      for (const ActionMix& mix : mixes_of(position, asked)) {
        for (const auto& [action, probability] : mix) {
          if (action.is_challenge()) continue;  // A tree leaves it unsaid.
          const Rung rung =
              action.is_claim() ? position.ladder().rung(action.claim()) : calza_rung_;
          entries.push_back({rung, hands.front(), probability});
        }
        hands = hands.subspan(1);
      }
    }
    std::ranges::stable_sort(entries, {}, &Entry::rung);
    for (auto entry = entries.begin(); entry != entries.end();) {
      const Rung rung = entry->rung;
      std::vector<std::uint32_t> claiming;
      builder_.enter(rung);
      for (; entry != entries.end() && entry->rung == rung; ++entry) {
        builder_.add(entry->hand, entry->probability);
        claiming.push_back(entry->hand);
      }
      if (rung != calza_rung_) visit(after(position, rung), claiming);
      builder_.leave();
    }
  }

  static Position after(Position position, int rung) {
    position.claim(position.ladder().claim(rung));
    return position;
  }

  const BotInRound* seated_;
  const Poll* poll_;
  Player owner_;
  std::size_t hands_;
  Rung calza_rung_;
  std::uint64_t decisions_ = 0;
  TreeBuilder builder_;
};

}  // namespace

BotInRound::BotInRound(const Round& round, const Bot& bot)
    : BotInRound(
          round, bot,
          Match(round.rules(), {round.dice(Player::kOpener), round.dice(Player::kResponder)})) {}

BotInRound::BotInRound(Round round, const Bot& bot, Match match, Seat opener)
    : round_(std::move(round)),
      bot_(&bot),
      match_(std::move(match)),
      start_(first_position(round_, match_, opener)) {
  for (const Player player : kPlayers) {
    const Hands& hands = round_.hands(player);
    for (int hand = 0; hand < hands.size(); ++hand) {
      hands_[seat(player)].emplace_back(round_.rules(), hands.hand(hand));
    }
  }
}

Strategy strategy_from_bot(const BotInRound& seated, const Poll& poll) {
  Writer opener(seated, Player::kOpener, poll);
  Writer responder(seated, Player::kResponder, poll);
  for (Writer* writer : {&opener, &responder}) {
    if (const double size = writer->estimated_decisions(); size > kMostDecisions) refuse(size);
  }
  return {seated.round(), opener.write(), responder.write()};
}

Policy policy_of(BotInRound seated) {
  return [seated = std::move(seated)](std::span<const Question> questions, std::span<double> rows) {
    const Round& round = seated.round();
    const Bot& bot = seated.bot();
    const ActionIds ids = round.action_ids();
    std::vector<Position> positions(questions.size(), seated.start());
    std::vector<View> views;
    for (auto position = positions.begin(); const Question& question : questions) {
      for (const Rung rung : question.history) position->claim(round.ladder().claim(rung));
      for (const auto hand : question.hands) views.push_back(seated.view(*position, hand));
      ++position;
    }
    std::vector<ActionMix> mixes(views.size());
    ask_together(bot, views, mixes);
    for (auto mix = mixes.begin(); const View& view : views) {
      for (const auto& [action, probability] : *mix++) {
        if (probability == 0) continue;
        if (!view.position().is_legal(action)) {
          throw IllegalMoveError(bot.name() + " plays the illegal " + to_string(action) + ": " +
                                 to_string(view));
        }
        rows[action.id(ids)] += probability;
      }
      rows = rows.subspan(round.num_actions());
    }
  };
}

}  // namespace dudo
