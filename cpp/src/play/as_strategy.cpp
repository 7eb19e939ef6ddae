#include "dudo/play/as_strategy.hpp"

#include <algorithm>
#include <exception>
#include <map>
#include <numeric>
#include <sstream>

#include "dudo/support/error.hpp"

namespace dudo {
namespace {

constexpr double kMostDecisions = 1 << 24;

[[noreturn]] void refuse(double decisions) {
  std::ostringstream message;
  message.precision(2);
  message << "writing this bot out would take about " << decisions
          << " of its decisions or more, and the limit is " << kMostDecisions
          << " for each player; dudo.audit bounds a larger policy";
  throw TooLargeError(message.str());
}

/// Walks one player's tree: every claim of the opponent, and those that the bot makes.
class Writer {
 public:
  Writer(const Round& round, const Bot& bot, Player owner, const Poll& poll)
      : match_(round.rules(), {round.dice(Player::kOpener), round.dice(Player::kResponder)}),
        bot_(&bot),
        poll_(&poll),
        owner_(seat(owner)) {
    const Hands& hands = round.hands(owner);
    for (int hand = 0; hand < hands.size(); ++hand)
      hands_.emplace_back(round.rules(), hands.hand(hand));
  }

  /// Chen's stratified sampling: of all the histories of one hand that end on the same rung and
  /// player, one drawn at random is expanded, and stands for them all.
  double estimated_decisions() {
    // A few rich hands may make most of the tree, so the samples are spread over all the hands.
    const std::size_t samples = std::min<std::size_t>(hands_.size(), 256);
    const double hands_per_sample =
        static_cast<double>(hands_.size()) / static_cast<double>(samples);
    Random random(0, 0);
    double total = 0;
    for (std::size_t sample = 0; sample < samples && total <= kMostDecisions; ++sample) {
      const std::uint32_t hand = sample * (hands_.size() - 1) / (samples - 1);
      std::map<std::pair<Rung, Seat>, Stratum> strata{{{kNoRung, 0}, {start(), hands_per_sample}}};
      for (; !strata.empty(); strata.erase(strata.begin())) {
        const auto& [position, histories] = strata.begin()->second;
        if (position.player() == owner_) total += histories;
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
    std::vector<std::uint32_t> all(hands_.size());
    std::iota(all.begin(), all.end(), 0);
    decisions_ = 0;
    visit(start(), all);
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

  [[nodiscard]] Position start() const { return {match_, match_.dice(), 0}; }

  ActionMix claims_of(const Position& position, std::uint32_t hand) {
    constexpr std::uint64_t kPollEvery = 256;
    if (++decisions_ % kPollEvery == 0 && *poll_) (*poll_)(0);
    if (static_cast<double>(decisions_) > 2 * kMostDecisions)
      refuse(static_cast<double>(decisions_));
    const View view(position, owner_, hands_[hand]);
    try {
      ActionMix mix = checked_probabilities(*bot_, view);
      std::erase_if(mix, [](WeightedAction choice) { return !choice.action.is_claim(); });
      return mix;
    } catch (const std::exception& error) {
      std::throw_with_nested(BotError("the bot " + bot_->name() + " failed (" + to_string(view) +
                                      "): " + error.what()));
    }
  }

  std::vector<Rung> next_rungs(const Position& position, std::uint32_t hand) {
    std::vector<Rung> rungs;
    if (position.player() == owner_) {
      for (const auto& choice : claims_of(position, hand))
        rungs.push_back(position.ladder().rung(choice.action.claim()));
      return rungs;
    }
    for (int rung = position.last_rung() + 1; rung < position.end_rung(); ++rung) {
      if (position.may_claim(rung)) rungs.push_back(static_cast<Rung>(rung));
    }
    return rungs;
  }

  void visit(const Position& position, std::span<const std::uint32_t> hands) {
    if (position.player() == owner_) return visit_own_claims(position, hands);
    for (const Rung rung : next_rungs(position, 0)) {
      builder_.enter(rung);
      visit(after(position, rung), hands);
      builder_.leave();
    }
  }

  void visit_own_claims(const Position& position, std::span<const std::uint32_t> hands) {
    std::vector<Entry> entries;
    for (const std::uint32_t hand : hands) {
      for (const auto& [action, probability] : claims_of(position, hand)) {
        entries.push_back({position.ladder().rung(action.claim()), hand, probability});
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
      visit(after(position, rung), claiming);
      builder_.leave();
    }
  }

  static Position after(Position position, int rung) {
    position.claim(position.ladder().claim(rung));
    return position;
  }

  Match match_;
  const Bot* bot_;
  const Poll* poll_;
  Seat owner_;
  std::vector<Hand> hands_;
  std::uint64_t decisions_ = 0;
  TreeBuilder builder_;
};

}  // namespace

Strategy strategy_from_bot(const Round& round, const Bot& bot, const Poll& poll) {
  Writer opener(round, bot, Player::kOpener, poll);
  Writer responder(round, bot, Player::kResponder, poll);
  for (Writer* writer : {&opener, &responder}) {
    if (const double size = writer->estimated_decisions(); size > kMostDecisions) refuse(size);
  }
  return {round, opener.write(), responder.write()};
}

Policy policy_of(const Round& round, const Bot& bot) {
  const Match match(round.rules(), {round.dice(Player::kOpener), round.dice(Player::kResponder)});
  return [round, match, &bot](std::span<const Question> questions, std::span<double> rows) {
    const ActionIds ids = round.action_ids();
    ActionMix mix;
    for (const Question& question : questions) {
      Position position(match, match.dice(), 0);
      for (const Rung rung : question.history) position.claim(round.ladder().claim(rung));
      const Hands& hands = round.hands(player_after(question.history.size()));
      for (const auto hand : question.hands) {
        const View view(position, position.player(),
                        Hand(round.rules(), hands.hand(static_cast<int>(hand))));
        mix.clear();
        bot.probabilities(view, mix);
        for (const auto& [action, probability] : mix) {
          if (probability == 0) continue;
          if (!position.is_legal(action)) {
            throw IllegalMoveError(bot.name() + " plays the illegal " + to_string(action) + ": " +
                                   to_string(view));
          }
          rows[action.id(ids)] += probability;
        }
        rows = rows.subspan(ids.challenge() + 1);
      }
    }
  };
}

}  // namespace dudo
