#include "dudo/play/equilibrium.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "dudo/match/files.hpp"
#include "dudo/play/registry.hpp"
#include "dudo/support/error.hpp"
#include "play/bots/endgames.hpp"

namespace dudo {
namespace {

/// A tree with each node's claims regrouped by hand, so that one search finds a hand's whole mix.
class MixesByHand {
 public:
  struct Play {
    std::uint32_t hand;
    Rung rung;
    double probability;
  };

  explicit MixesByHand(std::shared_ptr<const Tree> tree) : tree_(std::move(tree)) {
    plays_.reserve(tree_->hand.size());
    for (NodeId node = 0; node < tree_->size(); ++node) {
      const auto first = std::ssize(plays_);
      for (const NodeId child : tree_->children(node)) {
        for (const auto entry : tree_->entries(child)) {
          plays_.push_back({tree_->hand[entry], tree_->rung[child], tree_->probability[entry]});
        }
      }
      std::sort(plays_.begin() + first, plays_.end(), [](const Play& left, const Play& right) {
        return std::pair(left.hand, left.rung) < std::pair(right.hand, right.rung);
      });
    }
  }

  /// `kNoNode` off the tree.
  [[nodiscard]] NodeId node_of(const Position& position) const {
    NodeId node = 0;
    position.for_each_claim([&](Seat /*maker*/, Claim claim) {
      node = tree_->child(node, position.ladder().rung(claim));
    });
    return node;
  }

  /// The claims that a hand makes at a node. What is left of its probability challenges.
  [[nodiscard]] std::span<const Play> claims(NodeId node, std::uint32_t hand) const {
    if (node == kNoNode) return {};
    const auto end = plays_.begin() + tree_->first_entry[tree_->first_child[node + 1]];
    const auto first = std::ranges::lower_bound(
        plays_.begin() + tree_->first_entry[tree_->first_child[node]], end, hand, {}, &Play::hand);
    return {first, std::find_if(first, end, [&](const Play& play) { return play.hand != hand; })};
  }

 private:
  std::shared_ptr<const Tree> tree_;
  std::vector<Play> plays_;
};

/// The registry's bot, which learns the rules only at the table.
class ForAnyRules final : public Bot {
 public:
  explicit ForAnyRules(std::function<MatchSolution(const Rules&)> solution)
      : endgames_([solution = std::move(solution)](const Rules& rules) {
          return std::make_unique<EquilibriumBot>(solution(rules));
        }) {}

  [[nodiscard]] std::string name() const override { return "equilibrium"; }
  void probabilities(const View& view, ActionMix& mix) const override {
    bot_for(view.position()).probabilities(view, mix);
  }
  void probabilities_by_hand(const Position& position, const Past& past,
                             std::span<const Hand> hands,
                             std::span<ActionMix> mixes) const override {
    bot_for(position).probabilities_by_hand(position, past, hands, mixes);
  }
  [[nodiscard]] bool reads_past() const override { return make_bot("master")->reads_past(); }
  Action act(const View& view, Random& random, ActionMix& scratch) const override {
    return bot_for(view.position()).act(view, random, scratch);
  }

 private:
  [[nodiscard]] const EquilibriumBot& bot_for(const Position& position) const {
    try {
      return *endgames_.under(position.match_rules());
    } catch (const FileError&) {
      throw;
    } catch (const InputError& error) {
      throw InputError(std::string(error.what()) + "; the bot master plays any rules");
    }
  }

  Endgames endgames_;
};

std::shared_ptr<Bot> from_shipped(const BotSettings& /*settings*/) {
  return std::make_shared<ForAnyRules>(presolved);
}

std::shared_ptr<Bot> from_solution(const BotSettings& /*settings*/,
                                   const std::filesystem::path& file) {
  return std::make_shared<ForAnyRules>(std::bind_front(&MatchSolution::for_rules, load(file)));
}

}  // namespace

BotType equilibrium_bot() {
  return {
      .name = "equilibrium",
      .summary = "Plays the certified strategy once two players remain, and master before that.",
      .parameters = {},
      .make = from_shipped,
      .file = BotFile{"solution", "A solved match, for other rules.", from_solution}};
}

struct EquilibriumBot::State {
  std::optional<Round> round;
  std::array<std::optional<MixesByHand>, 2> mixes;  // By player; none for one who plays uniformly.
  std::shared_ptr<const Bot> random = make_bot("random");

  /// Null if the player to move plays uniformly.
  [[nodiscard]] const MixesByHand* mixes_at(const Position& position) const {
    const auto& own = mixes[seat(player_after(position.num_claims()))];
    return own ? &*own : nullptr;
  }

  /// The hand's place among those of the player to move.
  [[nodiscard]] int index_of(const Position& position, Hand hand) const {
    std::array<Face, kMaxDice> roll{};
    auto* next = roll.begin();
    for (int face = 1; face <= position.rules().faces; ++face) {
      next = std::fill_n(next, hand.showing(face_of(face)), face_of(face));
    }
    return round->hands(player_after(position.num_claims())).index({roll.begin(), next});
  }
};

EquilibriumBot::EquilibriumBot(Source source, std::shared_ptr<const Bot> otherwise)
    : source_(std::move(source)), otherwise_(std::move(otherwise)) {}

EquilibriumBot::EquilibriumBot(const MatchSolution& solution)
    : EquilibriumBot(solution, make_bot("master")) {}

EquilibriumBot::EquilibriumBot(const MatchSolution& solution, std::shared_ptr<const Bot> otherwise)
    : EquilibriumBot(
          [solution](MatchState state) -> std::optional<Strategy> {
            if (!solution.states().contains(state)) return std::nullopt;
            return solution.round(state).strategy;
          },
          std::move(otherwise)) {}

EquilibriumBot::~EquilibriumBot() {
  for (const auto& row : states_) {
    for (const auto& state : row) delete state.load();
  }
}

const EquilibriumBot::State* EquilibriumBot::state_of(const Position& position) const {
  if (position.players_left() != 2) return nullptr;
  const std::array dice{position.dice(position.opener()),
                        position.dice(position.next_seat(position.opener()))};
  // No lock: the source may wait for Python's, which a thread that waited here could be holding.
  std::atomic<const State*>& slot = states_[dice[0] - 1][dice[1] - 1];
  const State* state = slot;
  if (state == nullptr) {
    auto loaded = std::make_unique<State>();
    if (const std::optional<Strategy> strategy = source_(dice)) {
      loaded->round = strategy->round();
      for (const Player player : kPlayers) {
        if (strategy->tree(player).off_tree == OffTree::kUniform) continue;
        loaded->mixes[seat(player)].emplace(strategy->explicit_tree(player));
      }
    }
    if (slot.compare_exchange_strong(state, loaded.get())) state = loaded.release();
  }
  if (!state->round) return nullptr;
  if (state->round->rules() != position.match_rules()) {
    throw InputError("the equilibrium bot's solution is for other rules");
  }
  return state;
}

void EquilibriumBot::probabilities(const View& view, ActionMix& mix) const {
  if (state_of(view.position()) == nullptr) return otherwise_->probabilities(view, mix);
  const Hand hand = view.hand();
  probabilities_by_hand(view.position(), kNoPast, {&hand, 1}, {&mix, 1});
}

void EquilibriumBot::probabilities_by_hand(const Position& position, const Past& past,
                                           std::span<const Hand> hands,
                                           std::span<ActionMix> mixes) const {
  const State* state = state_of(position);
  if (state == nullptr) return otherwise_->probabilities_by_hand(position, past, hands, mixes);
  const MixesByHand* solved = state->mixes_at(position);
  if (solved == nullptr) return state->random->probabilities_by_hand(position, past, hands, mixes);
  const NodeId node = solved->node_of(position);
  for (std::size_t row = 0; row < hands.size(); ++row) {
    double claimed = 0;
    for (const auto& play : solved->claims(node, state->index_of(position, hands[row]))) {
      mixes[row].push_back({state->round->action(play.rung), play.probability});
      claimed += play.probability;
    }
    if (claimed < 1 - kNegligible) mixes[row].push_back({Action::challenge(), 1 - claimed});
  }
}

Action EquilibriumBot::act(const View& view, Random& random, ActionMix& scratch) const {
  const Position& position = view.position();
  const State* state = state_of(position);
  if (state == nullptr) return otherwise_->act(view, random, scratch);
  const MixesByHand* solved = state->mixes_at(position);
  if (solved == nullptr) return state->random->act(view, random, scratch);
  const int hand = state->index_of(position, view.hand());
  const double draw = random.unit();
  double claimed = 0;
  for (const auto& play : solved->claims(solved->node_of(position), hand)) {
    claimed += play.probability;
    if (draw < claimed || claimed >= 1 - kNegligible) return state->round->action(play.rung);
  }
  return Action::challenge();
}

}  // namespace dudo
