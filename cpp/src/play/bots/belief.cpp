// Infers every opponent's hand from the round's claims, scores each sensible action by the dice
// that it expects to win or lose, and mixes the ones that score nearly best.

#include <algorithm>
#include <cmath>

#include "dudo/play/registry.hpp"
#include "game/odds.hpp"
#include "play/bots/posterior.hpp"

namespace dudo {
namespace {

/// The chances that some dice hold 0 to `dice` that count toward a face.
struct Counts {
  int dice = 0;
  std::array<double, kMaxTableDice + 1> chance;

  Counts() { chance[0] = 1; }

  void include(const ByCount& hand, int hand_dice) {
    for (int total = dice + hand_dice; total >= 0; --total) {
      double sum = 0;
      for (int own = std::max(0, total - dice); own <= std::min(hand_dice, total); ++own) {
        sum += hand[own] * chance[total - own];
      }
      chance[total] = sum;
    }
    dice += hand_dice;
  }
};

/// Close to exp(x) for x <= 0, but it reaches 0 and rounds alike on every machine.
double fade(double x) {
  double power = std::max(0.0, 1 + (x / 8));
  for (int squarings = 0; squarings < 3; ++squarings) power *= power;
  return power;
}

/// The worth of a challenge to one side, in dice. A rival's die is shared among all rivals.
class Stakes {
 public:
  Stakes(const Position& position, Seat claimant, Seat challenger, bool for_claimant)
      : rules_(&position.rules()),
        claimant_dice_(position.dice(claimant)),
        challenger_dice_(position.dice(challenger)),
        share_(1.0 / (position.players_left() - 1)),
        claimant_die_(worth(for_claimant)),
        challenger_die_(worth(!for_claimant)),
        bystanders_(share_ * (position.players_left() - 2)) {}

  [[nodiscard]] double share() const { return share_; }

  [[nodiscard]] double operator()(int quantity, int count) const {
    const Verdict verdict = rules_->judge(quantity, count);
    if (!verdict.claim_holds) return claimant_die_ * std::min(verdict.dice_lost, claimant_dice_);
    return (challenger_die_ * std::min(verdict.dice_lost, challenger_dice_)) +
           (verdict.costs_everyone ? bystanders_ : 0);
  }

 private:
  /// Of each die by which a challenge is lost. Where dice are shed, it is the winner's that goes.
  [[nodiscard]] double worth(bool own_loss) const {
    if (rules_->penalty == Penalty::kShed) return own_loss ? -share_ : 1;
    return own_loss ? -1 : share_;
  }

  const Rules* rules_;
  int claimant_dice_;
  int challenger_dice_;
  double share_;
  double claimant_die_;
  double challenger_die_;
  double bystanders_;
};

/// The worth of a right calza to the player to move, in the same dice.
double calza_prize(const Position& position) {
  const Seat self = position.player();
  const Call exact{
      .claimant = position.claimant(), .caller = self, .quantity = 1, .count = 1, .calza = true};
  const Outcome outcome = outcome_of(position.rules(), exact, position.seats_in());
  double worth = 0;
  for (Seat seat = 0; seat < position.players(); ++seat) {
    const int held = position.dice(seat);
    const double gain = outcome.dice_after(seat, held, position.starting_dice(seat)) - held;
    worth += seat == self ? gain : -gain / (position.players_left() - 1);
  }
  return worth;
}

class BeliefBot final : public Bot {
 public:
  explicit BeliefBot(const BotSettings& settings)
      : bluff_rate_(settings.at("bluff_rate")),
        preference_(settings.at("preference")),
        boldness_(settings.at("boldness")),
        assent_(settings.at("assent")),
        doubt_(settings.at("doubt")),
        credit_(settings.at("credit")),
        initiative_(settings.at("initiative")),
        table_initiative_(settings.at("table_initiative")),
        slack_cost_(settings.at("slack_cost")),
        candour_(settings.at("candour")),
        temperature_(settings.at("temperature")),
        endgame_heat_(settings.at("endgame_heat")) {}

  [[nodiscard]] std::string name() const override { return "belief"; }

  void probabilities(const View& view, ActionMix& mix) const override {
    Hidden hidden;
    infer(view, hidden);
    // Until the last step, `probability` holds an action's score.
    for (int face = 1; face <= view.rules().faces; ++face) {
      score_claims(view, hidden, face_of(face), mix);
    }
    if (view.position().may_challenge()) score_calls(view, hidden, mix);
    // With few dice a predictable claim gives the whole hand away, so it mixes more.
    const double scarcity = 2.0 / view.position().total_dice();
    mix_the_best(mix, temperature_ + (endgame_heat_ * scarcity * scarcity * scarcity));
  }

 private:
  using Hidden = std::array<Posterior, kMaxPlayers>;

  /// The chance that a player challenges a claim which their own hand makes this likely.
  [[nodiscard]] double challenge_chance(double truth) const {
    const double against = (1 - truth) * doubt_;
    const double in_favour = truth * (1 - doubt_);
    return against * against / ((against * against) + (in_favour * in_favour));
  }

  /// A bluff says nothing. Otherwise a hand makes a claim in proportion to the claim's chance of
  /// being true, less so if one more would be true too, and likes faces that it holds.
  [[nodiscard]] ByCount claim_likelihood(const Position& position, const Rules& counting,
                                         Seat maker, Claim claim) const {
    const Odds& odds = Odds::of(counting, claim.face);
    const int dice = position.dice(maker);
    ByCount weights{};
    const int unseen = position.total_dice() - dice;
    double liking = 1;
    double mean = 0;
    for (int count = 0; count <= dice; ++count) {
      const double truth = odds.at_least(claim.quantity - count, unseen);
      const double room = odds.at_least(claim.quantity + 1 - count, unseen);
      weights[count] = liking * truth * (1 - (boldness_ * room));
      mean += weights[count] * odds.exactly(count, dice);
      liking *= preference_;
    }
    const double scale = (1 - bluff_rate_) / mean;
    for (int count = 0; count <= dice; ++count)
      weights[count] = bluff_rate_ + (scale * weights[count]);
    return weights;
  }

  /// Raising a claim, and not challenging it, hints at dice of its face.
  [[nodiscard]] ByCount assent_likelihood(const Position& position, const Rules& counting,
                                          Seat raiser, Claim claim) const {
    const Odds& odds = Odds::of(counting, claim.face);
    const int dice = position.dice(raiser);
    ByCount weights{};
    for (int count = 0; count <= dice; ++count) {
      const double truth = odds.at_least(claim.quantity - count, position.total_dice() - dice);
      weights[count] = 1 - (assent_ * challenge_chance(truth));
    }
    return weights;
  }

  void infer(const View& view, Hidden& hidden) const {
    const Position& position = view.position();
    const Seat self = view.seat();
    // Each claim is read by how dice counted when it was made.
    const Rules* counting = position.palifico() ? &view.rules() : &position.match_rules();
    for (Seat seat = position.next_seat(self); seat != self; seat = position.next_seat(seat)) {
      hidden[seat].reset(*counting, position.dice(seat));
    }
    std::optional<Claim> before;
    position.for_each_claim([&](Seat maker, Claim claim) {
      if (maker != self) {
        hidden[maker].observe(claim.face, claim_likelihood(position, *counting, maker, claim));
        if (before) {
          hidden[maker].observe(before->face,
                                assent_likelihood(position, *counting, maker, *before));
        }
      }
      if (counting->cancels_wild(claim.face)) {
        counting = &view.rules();
        for (Seat seat = position.next_seat(self); seat != self; seat = position.next_seat(seat)) {
          hidden[seat].cancel_wild();
        }
      }
      before = claim;
    });
    for (Seat seat = position.next_seat(self); seat != self; seat = position.next_seat(seat)) {
      hidden[seat].infer();
    }
  }

  /// The dice of the players after `after`, up to the viewer.
  static void count_from(const View& view, const Hidden& hidden, Face face, Seat after,
                         Counts& counts) {
    const Position& position = view.position();
    for (Seat seat = position.next_seat(after); seat != view.seat();
         seat = position.next_seat(seat)) {
      counts.include(hidden[seat].counts(face), position.dice(seat));
    }
  }

  void score_claims(const View& view, const Hidden& hidden, Face face, ActionMix& mix) const {
    const Position& position = view.position();
    const std::optional<Claim> lowest = lowest_claim(position, face);
    if (!lowest) return;
    const Seat next = position.next_seat(view.seat());
    Counts rest;
    count_from(view, hidden, face, next, rest);
    const double chance = view.rules().chance_to_count(face);
    const int expected = view.count(face) + static_cast<int>(view.unseen_dice() * chance);
    double appeal = candour_ * (view.count(face) - (position.dice(view.seat()) * chance));
    if (position.ladder().strict() && !position.palifico()) {
      const double shut_out = (number(face) - 1.0) / (view.rules().faces - 1);
      appeal += shut_out * (kShutOutWorth - appeal);
    }
    // Claims far below the expected count are all safe, and those far above it all lost.
    const int last = std::min(std::max(lowest->quantity, expected + 1), position.total_dice());
    for (Claim claim{std::max(lowest->quantity, expected - 2), face}; claim.quantity <= last;
         ++claim.quantity) {
      mix.push_back({claim, claim_score(view, claim, hidden[next].counts(face), rest, appeal)});
    }
  }

  /// The next player challenges or not by their own hand. If not, the round goes on, and is worth
  /// less the more room the claim leaves for true raises.
  [[nodiscard]] double claim_score(const View& view, Claim claim, const ByCount& next_counts,
                                   const Counts& rest, double appeal) const {
    const Position& position = view.position();
    const Seat next = position.next_seat(view.seat());
    const Odds& odds = Odds::of(view.rules(), claim.face);
    const Stakes stakes(position, view.seat(), next, true);
    const bool is_top = position.ladder().rung(claim) + 1 == position.ladder().size() ||
                        (position.palifico() && claim.quantity == position.total_dice() &&
                         (position.veterans() & seat_bit(next)) == 0);
    const int unseen_by_next = position.total_dice() - position.dice(next);
    const int own = view.count(claim.face);
    const double initiative = position.players_left() > 2 ? table_initiative_ : initiative_;
    double score = 0;
    for (int theirs = 0; theirs <= position.dice(next); ++theirs) {
      double if_challenged = 0;
      double slack = 0;
      for (int others = 0; others <= rest.dice; ++others) {
        const int count = own + theirs + others;
        if_challenged += rest.chance[others] * stakes(claim.quantity, count);
        slack += rest.chance[others] * std::clamp(count - claim.quantity, -1, 2);
      }
      const double if_raised = stakes.share() * (initiative + appeal - (slack_cost_ * slack));
      const double truth = odds.at_least(claim.quantity - theirs, unseen_by_next);
      const double credited = odds.at_least(claim.quantity - theirs - 1, unseen_by_next - 1);
      const double challenged =
          is_top ? 1 : challenge_chance(truth + (credit_ * (credited - truth)));
      score += next_counts[theirs] * (if_raised + (challenged * (if_challenged - if_raised)));
    }
    return score;
  }

  static void score_calls(const View& view, const Hidden& hidden, ActionMix& mix) {
    const Position& position = view.position();
    const Claim claim = position.last_claim();
    const int own = view.count(claim.face);
    Counts unseen;
    count_from(view, hidden, claim.face, view.seat(), unseen);
    const Stakes stakes(position, position.claimant(), view.seat(), false);
    double score = 0;
    for (int count = 0; count <= unseen.dice; ++count) {
      score += unseen.chance[count] * stakes(claim.quantity, own + count);
    }
    // Challenging what its own hand proves is a sure loss, however bad the raises look.
    if (own < claim.quantity || mix.empty()) mix.push_back({Action::challenge(), score});
    const int needed = claim.quantity - own;
    if (position.may_calza() && needed >= 0 && needed <= unseen.dice) {
      mix.push_back({Action::calza(), (unseen.chance[needed] * (1 + calza_prize(position))) - 1});
    }
  }

  static void mix_the_best(ActionMix& mix, double temperature) {
    const double best = std::ranges::max(mix, {}, &WeightedAction::probability).probability;
    const double sharpness = 1 / temperature;
    double total = 0;
    for (WeightedAction& choice : mix) {
      const double weight = fade((choice.probability - best) * sharpness);
      choice.probability = weight < kRarest ? 0 : weight;
      total += choice.probability;
    }
    std::erase_if(mix, [](WeightedAction choice) { return choice.probability == 0; });
    for (WeightedAction& choice : mix) choice.probability /= total;
  }

  /// Actions this much rarer than the best are dropped, which keeps advice short.
  static constexpr double kRarest = 0.01;
  /// Where no raise may lower the face, a claim that shuts out every other face is worth this much,
  /// whatever the hand. Tuned against the paper's bots.
  static constexpr double kShutOutWorth = 0.4;

  double bluff_rate_;
  double preference_;
  double boldness_;
  double assent_;
  double doubt_;
  double credit_;
  double initiative_;
  double table_initiative_;
  double slack_cost_;
  double candour_;
  double temperature_;
  double endgame_heat_;
};

}  // namespace

BotType belief_bot() {
  return {
      .name = "belief",
      .summary = "Infers every opponent's hand from the claims, and mixes its best actions.",
      .parameters =
          {
              {"bluff_rate", 0.5, 0, 1, "The share of others' claims that it takes for bluffs."},
              {"preference", 1.1, 1, 20, "How much likelier each die makes a claim on its face."},
              {"boldness", 0.2, 0, 0.99,
               "How sure it is that others would not claim less than is safe."},
              {"assent", 0.1, 0, 0.99, "How much it reads into a claim left unchallenged."},
              {"doubt", 0.5, 0.01, 0.99, "It expects challenges of claims less likely than this."},
              {"credit", 0.25, 0, 1, "The chance that others credit its claim with one more die."},
              {"initiative", 0.8, -1, 1, "The worth, in dice, of a claim that goes unchallenged."},
              {"table_initiative", 0.55, -1, 2, "The same with three or more players."},
              {"slack_cost", 0.4, -1, 1, "The cost of each die by which such a claim is low."},
              {"candour", 0.17, -1, 1,
               "The worth of each own die behind it; below 0 favours bluffs."},
              {"temperature", 0.015, 0.001, 10,
               "The loss, in dice, that makes an action e times rarer."},
              {"endgame_heat", 0.3, 0, 10,
               "Temperature added at one die each; less with more dice."},
          },
      .make = construct_bot<BeliefBot>};
}

}  // namespace dudo
