#include <algorithm>

#include "game/odds.hpp"
#include "play/bots/paper.hpp"

namespace dudo {
namespace {

class BluffingBot final : public Bot {
 public:
  explicit BluffingBot(const BotSettings& settings)
      : decision_(settings),
        first_(settings),
        later_(settings),
        trust_(settings.at("trust")),
        trust_low_opening_(settings.at("trust_low_opening")),
        rarest_rate_(settings.at("rarest_rate")),
        understate_rate_(settings.at("understate_rate")),
        random_rate_(settings.at("random_rate")),
        believable_(settings.at("believable")),
        with_one_die_(settings.at("with_one_die")),
        against_one_die_(settings.at("against_one_die")) {}

  [[nodiscard]] std::string name() const override { return "bluffing"; }

  void probabilities(const View& view, ActionMix& mix) const override {
    const paper::Expectation expected = read(view);
    const Action honest = decision_(view, expected);
    const Rates rate = honest.is_claim() ? rates(view) : Rates{};
    mix.push_back({honest, std::max(0.0, 1 - rate.rarest - rate.understate - rate.random)});
    if (!honest.is_claim()) return;
    mix.push_back({rarest(view).value_or(honest.claim()), rate.rarest});
    mix.push_back({understated(view, expected).value_or(honest.claim()), rate.understate});
    const std::size_t first = mix.size();
    add_believable(view, honest, mix);
    const double each = rate.random / static_cast<double>(mix.size() - first);
    for (std::size_t i = first; i < mix.size(); ++i) mix[i].probability = each;
  }

  /// Drawing the kind of claim first saves working out the other kinds.
  Action act(const View& view, Random& random, ActionMix& scratch) const override {
    const paper::Expectation expected = read(view);
    const Action honest = decision_(view, expected);
    if (!honest.is_claim()) return honest;
    const Rates rate = rates(view);
    const double draw = random.unit();
    if (draw < rate.rarest) return rarest(view).value_or(honest.claim());
    if (draw < rate.rarest + rate.understate) {
      return understated(view, expected).value_or(honest.claim());
    }
    if (draw >= rate.rarest + rate.understate + rate.random) return honest;
    scratch.clear();
    add_believable(view, honest, scratch);
    return scratch[random.below(scratch.size())].action;
  }

 private:
  struct Rates {
    double rarest = 0;
    double understate = 0;
    double random = 0;
  };

  [[nodiscard]] Rates rates(const View& view) const {
    const Position& position = view.position();
    double scale = 1 / std::max(1.0, rarest_rate_ + understate_rate_ + random_rate_);
    if (position.dice(view.seat()) == 1) scale *= with_one_die_;
    if (position.dice(position.next_seat(view.seat())) == 1) scale *= against_one_die_;
    return {scale * rarest_rate_, scale * understate_rate_, scale * random_rate_};
  }

  [[nodiscard]] paper::Expectation read(const View& view) const {
    const Position& position = view.position();
    const int dice = position.dice(position.opener());
    const bool full_hand = dice > 1 && dice == position.starting_dice(position.opener());
    int opening = 0;
    position.for_each_claim([&](Seat /*maker*/, Claim claim) {
      if (opening == 0) opening = claim.quantity;
    });
    const bool low = full_hand && opening == 1;
    return paper::read_every_claim(view, first_, later_, trust_, low ? trust_low_opening_ : trust_);
  }

  /// The most of a face that the odds allow, to someone who has seen no dice.
  [[nodiscard]] int most_believable(const View& view, Face face) const {
    const int dice = view.position().total_dice();
    const double most = (dice * view.rules().chance_to_count(face)) + believable_;
    return std::clamp(static_cast<int>(most + paper::kRounding), 1, dice);
  }

  /// The plain face of which it holds the fewest (`sign` -1) or the most (+1), and may claim.
  static std::optional<Claim> lowest_on_extreme_face(const View& view, int sign) {
    std::optional<Claim> found;
    for (int number = 1; number <= view.rules().faces; ++number) {
      const Face face = face_of(number);
      if (face == view.rules().wild) continue;
      if (found && sign * view.count(face) < sign * view.count(found->face)) continue;
      if (const auto claim = lowest_claim(view.position(), face)) found = claim;
    }
    return found;
  }

  [[nodiscard]] std::optional<Claim> rarest(const View& view) const {
    const std::optional<Claim> lowest = lowest_on_extreme_face(view, -1);
    if (!lowest) return std::nullopt;
    const int most = most_believable(view, lowest->face);
    return lowest->quantity <= most ? std::optional(Claim{most, lowest->face}) : std::nullopt;
  }

  [[nodiscard]] std::optional<Claim> understated(const View& view,
                                                 const paper::Expectation& expected) const {
    const std::optional<Claim> lowest = lowest_on_extreme_face(view, 1);
    if (!lowest) return std::nullopt;
    const int fewer = decision_.stated_quantity(view, expected, lowest->face) - 1;
    return lowest->quantity <= fewer ? std::optional(Claim{fewer, lowest->face}) : std::nullopt;
  }

  /// Adds every legal claim that the odds allow or, if there is none, the honest action.
  void add_believable(const View& view, Action honest, ActionMix& mix) const {
    const std::size_t before = mix.size();
    for (int number = 1; number <= view.rules().faces; ++number) {
      const std::optional<Claim> lowest = lowest_claim(view.position(), face_of(number));
      if (!lowest) continue;
      const int most = most_believable(view, lowest->face);
      for (Claim claim = *lowest; claim.quantity <= most; ++claim.quantity) {
        mix.push_back({claim, 0});
      }
    }
    if (mix.size() == before) mix.push_back({honest, 0});
  }

  paper::Decision decision_;
  paper::FirstReading first_;
  paper::LaterReading later_;
  double trust_;
  double trust_low_opening_;
  double rarest_rate_;
  double understate_rate_;
  double random_rate_;
  double believable_;
  double with_one_die_;
  double against_one_die_;
};

}  // namespace

BotType bluffing_bot() {
  const std::vector<BotParameter> own{
      {"trust", 0.5, 0, 1, "The share of each deduction that it believes."},
      {"trust_low_opening", 0.25, 0, 1, "The same, when a full hand opens with a quantity of one."},
      {"rarest_rate", 0.3, 0, 1, "How often it claims the face of which it has fewest."},
      {"understate_rate", 0.3, 0, 1, "How often it claims one too few of its best face."},
      {"random_rate", 0.1, 0, 1, "How often it makes a random claim that the odds allow."},
      {"believable", 0.5, -2, 2, "How far above the table's average count a bluff may go."},
      {"with_one_die", 0.75, 0, 1, "The share of those rates that it keeps when it has one die."},
      {"against_one_die", 0.5, 0, 1, "The share that it keeps when the next player has one die."},
  };
  return {
      .name = "bluffing",
      .summary = "Plays as foreseeing does, but sometimes bluffs, and trusts claims less.",
      .parameters = paper::joined({paper::Decision::parameters(), paper::FirstReading::parameters(),
                                   paper::LaterReading::parameters(), own}),
      .make = construct_bot<BluffingBot>};
}

}  // namespace dudo
