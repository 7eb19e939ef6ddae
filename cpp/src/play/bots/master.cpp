#include "play/bots/master.hpp"

#include <algorithm>
#include <filesystem>
#include <span>
#include <utility>

#include "dudo/match/files.hpp"
#include "dudo/play/registry.hpp"
#include "game/odds.hpp"
#include "network/count_sums.hpp"
#include "network/deal_features.hpp"
#include "play/bots/endgames.hpp"

namespace dudo {
namespace {

using network::TrainedNetwork;

/// Adds the choices that are at least `share` as likely as the likeliest.
void add_likely(const network::Menu& menu, const network::ByChoice& all, float share,
                ActionMix& mix) {
  const std::span chances = std::span(all).first(menu.size());
  const float least = share * std::ranges::max(chances);
  double sum = 0;
  for (const float chance : chances) sum += chance >= least ? chance : 0;
  for (int i = 0; i < menu.size(); ++i) {
    if (chances[i] >= least) mix.push_back({menu.action(i), chances[i] / sum});
  }
}

/// Plays a network that was trained on deals.
class DealBot final : public Bot {
 public:
  explicit DealBot(std::shared_ptr<const TrainedNetwork> network) : network_(std::move(network)) {}

  [[nodiscard]] std::string name() const override { return "master"; }

  void probabilities(const View& view, ActionMix& mix) const override {
    const network::Shape& shape = network_->policy.shape;
    const network::Menu menu(view);
    network::Inputs inputs;
    network::Activations activations;
    network::describe_deal(view, menu, false, inputs);
    network_->policy.forward(inputs, activations);
    const float* outputs = &activations.faces[shape.output.to];
    add_likely(menu, network::deal_probabilities(menu, outputs, shape.face_stride()), 0.04F, mix);
  }

 private:
  std::shared_ptr<const TrainedNetwork> network_;
};

/// Takes from a hand's chances what no player should do, whatever a network says.
class BlunderCheck {
 public:
  BlunderCheck(const Position& position, const PublicBelief& belief) : position_(position) {
    for (Seat seat = position.next_seat(position.player()); seat != position.player();
         seat = position.next_seat(seat)) {
      others_.add(belief.seats()[seat].counts, position.dice(seat));
    }
    others_.accumulate();
  }

  void mend(const network::Menu& menu, Hand hand, network::ByChoice& chances) const {
    const View view(position_, position_.player(), hand);
    if (menu.challenge_is_blunder(view)) chances[menu.raises()] = 0;
    if (!challenge_is_good(view)) return;
    for (int raise = 0; raise < menu.raises(); ++raise) {
      const Claim claim = menu.action(raise).claim();
      if (claim.quantity - view.count(claim.face) <= view.unseen_dice()) continue;
      chances[menu.raises()] += std::exchange(chances[raise], 0);
    }
  }

 private:
  /// A raise that the hand disproves is a fair bluff only when the challenge would probably lose,
  /// by the claims and not against all the odds.
  [[nodiscard]] bool challenge_is_good(const View& view) const {
    if (!position_.may_challenge()) return false;
    const Claim last = position_.last_claim();
    const int needed = last.quantity - view.count(last.face);
    return others_.at_least(needed, number(last.face) - 1) < 0.5F ||
           Odds::of(view.rules(), last.face).at_least(needed, view.unseen_dice()) < 0.1;
  }

  const Position& position_;
  network::CountSums others_;
};

std::shared_ptr<Bot> master_of(std::shared_ptr<const TrainedNetwork> network, double adapt,
                               bool knows_solutions) {
  if (network->kind() == NetworkKind::kDeals) return std::make_shared<DealBot>(std::move(network));
  return std::make_shared<RangeBot>(std::move(network), static_cast<float>(adapt), knows_solutions);
}

std::shared_ptr<Bot> master_from_file(const BotSettings& settings,
                                      const std::filesystem::path& file) {
  return master_of(std::make_shared<const TrainedNetwork>(network::load(file)),
                   settings.at("adapt"), false);
}

std::shared_ptr<Bot> shipped_master(const BotSettings& settings) {
  // Seats that share a bot share its passes of the network.
  static const auto usual = master_of(network::shipped(NetworkKind::kRanges), 1, true);
  const double adapt = settings.at("adapt");
  return adapt == 1 ? usual : master_of(network::shipped(NetworkKind::kRanges), adapt, true);
}

}  // namespace

const Bot* RangeBot::solution_for(const Position& position, const SeatReading& opponent) const {
  // The solution gives nothing away, which is worth more than the usual leans would win.
  constexpr float kLeanWorthTheRisk = 0.5F;
  if (!knows_solutions_ || position.players_left() != 2 || opponent.lean >= kLeanWorthTheRisk) {
    return nullptr;
  }
  static const Endgames shipped([](const Rules& rules) {
    return shipped_file(rules) ? std::make_unique<EquilibriumBot>(presolved(rules), nullptr)
                               : nullptr;
  });
  const EquilibriumBot* solution = shipped.under(position.match_rules());
  return solution != nullptr && solution->solves(position) ? solution : nullptr;
}

void RangeBot::probabilities(const View& view, ActionMix& mix) const {
  const Hand hand = view.hand();
  probabilities_by_hand(view.position(), reads_past() ? view.past() : kNoPast, {&hand, 1},
                        {&mix, 1});
}

void RangeBot::probabilities_by_hand(const Position& position, const Past& past,
                                     std::span<const Hand> hands,
                                     std::span<ActionMix> mixes) const {
  if (!network::HandTable::lists(position)) {
    DealBot(network::shipped(NetworkKind::kDeals))
        .probabilities_by_hand(position, past, hands, mixes);
    return;
  }
  const TableReading& reading = model_.reading(reads_past() ? past : kNoPast);
  if (const Bot* solution =
          solution_for(position, reading[position.next_seat(position.player())])) {
    solution->probabilities_by_hand(position, past, hands, mixes);
    // It challenges wherever its own play would not have led, as after a claim made for it.
    const network::Menu menu(position);
    bool answered = true;
    for (std::size_t row = 0; row < hands.size(); ++row) {
      if (mixes[row].back().action.is_challenge() &&
          menu.challenge_is_blunder({position, position.player(), hands[row]})) {
        mixes[row].clear();
        answered = false;
      }
    }
    if (answered) return;
  }
  const TableModel::Lease round(model_);
  const RoundModel::Turn& turn = round->at(position, reading);
  network::HandPlay exploiting;
  if (model_.network().others) round->find_play(model_.network().policy, position, exploiting);
  const network::HandPlay& play = model_.network().others ? exploiting : turn.expert;

  const BlunderCheck check(position, turn.belief);
  network::ByChoice chances{};
  for (std::size_t row = 0; row < hands.size(); ++row) {
    if (!mixes[row].empty()) continue;
    const int index = play.hands->index(hands[row]);
    for (int choice = 0; choice < play.menu.size(); ++choice) {
      chances[choice] = play.row(choice)[index];
    }
    check.mend(play.menu, hands[row], chances);
    add_likely(play.menu, chances, kLeastShareOfBest, mixes[row]);
  }
}

BotType master_bot() {
  return {
      .name = "master",
      .summary = "Plays a network trained by self-play, and learns who at the table is naive.",
      .parameters = {{.name = "adapt",
                      .default_value = 1,
                      .lowest = 0,
                      .highest = SeatReading::kMostAdapt,
                      .help = "How far it leans on players whom it has read as naive. At 0 it "
                              "takes everyone for an expert. At 2 it wins more from beginners, but "
                              "an expert can fool it."}},
      .make = shipped_master,
      .file = BotFile{.name = "network", .help = "A trained network.", .make = master_from_file}};
}

}  // namespace dudo
