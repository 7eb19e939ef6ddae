#include "dudo/play/equilibrium.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "dudo/match/files.hpp"
#include "dudo/play/registry.hpp"
#include "dudo/support/error.hpp"
#include "play/bots/endgames.hpp"
#include "strategy/choices.hpp"

namespace dudo {
namespace {

/// `kNoNode` off the tree.
NodeId node_at(const Tree& tree, const Position& position) {
  NodeId node = 0;
  position.for_each_claim(
      [&](Seat /*maker*/, Claim claim) { node = tree.child(node, position.ladder().rung(claim)); });
  return node;
}

/// Asks for each claim's entries about where a hand's would be, so that the waits overlap.
/// GCC drops a call that only prefetches, unless it is inlined.
[[gnu::always_inline]] inline void prefetch_entries(const Tree& tree, NodeId node, int hand,
                                                    int hands) {
  const double share = static_cast<double>(hand) / hands;
  for (const NodeId child : tree.children(node)) {
    const auto entries = static_cast<double>(tree.entries(child).size());
    const std::size_t entry = tree.first_entry[child] + static_cast<std::uint32_t>(share * entries);
    __builtin_prefetch(tree.hand.data() + entry);
    __builtin_prefetch(tree.probability.data() + entry);
  }
}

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
  std::optional<Strategy> strategy;
  std::shared_ptr<const Bot> random = make_bot("random");

  // These are of the player to move.
  [[nodiscard]] const Hands& hands_at(const Position& position) const {
    return strategy->round().hands(player_after(position.num_claims()));
  }
  [[nodiscard]] const Tree& tree_at(const Position& position) const {
    return strategy->tree(player_after(position.num_claims()));
  }

  /// The hand's place among those of the player to move.
  [[nodiscard]] int index_of(const Position& position, Hand hand) const {
    std::array<Face, 2 * std::size_t{kMaxDice}> roll{};
    auto* next = roll.begin();
    for (int face = 1; face <= position.rules().faces; ++face) {
      std::fill_n(next, kMaxDice, face_of(face));  // A fixed length needs no branch.
      next += hand.showing(face_of(face));
    }
    return hands_at(position).index({roll.begin(), next});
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
    loaded->strategy = source_(dice);
    if (slot.compare_exchange_strong(state, loaded.get())) state = loaded.release();
  }
  if (!state->strategy) return nullptr;
  if (state->strategy->round().rules() != position.match_rules()) {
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
  const Tree& tree = state->tree_at(position);
  if (tree.off_tree == OffTree::kUniform) {
    return state->random->probabilities_by_hand(position, past, hands, mixes);
  }
  const NodeId node = node_at(tree, position);
  for (std::size_t row = 0; row < hands.size(); ++row) {
    const int hand = state->index_of(position, hands[row]);
    for_each_choice(tree, node, hand, [&](Choice choice) {
      mixes[row].push_back({choice.rung == Choice::kChallenge
                                ? Action::challenge()
                                : state->strategy->round().action(choice.rung),
                            choice.probability});
    });
  }
}

Action EquilibriumBot::act(const View& view, Random& random, ActionMix& scratch) const {
  const Position& position = view.position();
  const State* state = state_of(position);
  if (state == nullptr) return otherwise_->act(view, random, scratch);
  const Tree& tree = state->tree_at(position);
  if (tree.off_tree == OffTree::kUniform) return state->random->act(view, random, scratch);
  const int hand = state->index_of(position, view.hand());
  const double draw = random.unit();
  const NodeId node = node_at(tree, position);
  if (node == kNoNode) return Action::challenge();
  prefetch_entries(tree, node, hand, state->hands_at(position).size());
  double claimed = 0;
  for (const NodeId child : tree.children(node)) {
    claimed += tree.probability_of(child, hand);
    if (draw < claimed || claimed >= 1 - kNegligible) {
      return state->strategy->round().action(tree.rung[child]);
    }
  }
  return Action::challenge();
}

}  // namespace dudo
