#include "dudo/cfr/restricted_response.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "cfr/average.hpp"
#include "cfr/known_opponent.hpp"
#include "cfr/schedule.hpp"
#include "dudo/cfr/solver.hpp"
#include "dudo/evaluate/expected_value.hpp"
#include "dudo/support/error.hpp"

namespace dudo {
namespace cfr {
namespace {

using History = KnownOpponent::History;
constexpr auto kKnown = kTuning.known_opponent;

/// The known opponent's history after a move, or null if that hardly ever comes up.
History* follow(KnownOpponent& opponent, History* from, Spots::Move move, const Poll& poll) {
  if (from == nullptr) return nullptr;
  if (!from->opponent_moves) return &opponent.after(*from, move, poll);
  History* claim = from->find(move.rung);
  return claim != nullptr && claim->reach > kKnown.least_reach ? claim : nullptr;
}

Spots::Move move_to(const Node& node) {
  return {.rung = rung_of(node.step), .to = static_cast<Spot>(node.spot)};
}

KnownGains gains_of(const GrowingTree& tree, KnownOpponent& opponent, Player kept, float odds,
                    const Poll& poll) {
  KnownGains gains{.kept = kept,
                   .by_entry = std::vector<float>(tree.entries.size()),
                   .is_answered = std::vector<bool>(tree.size())};
  std::vector<History*> histories(tree.size());
  histories[0] = &opponent.root();
  tree.for_each_node([&](NodeId node, NodeId parent, int depth) {
    const bool is_own = player_after(depth) != kept;
    if (node == 0 || (is_own && tree.entries_of(node).empty())) return;
    histories[node] = follow(opponent, histories[parent], move_to(tree.nodes[node]), poll);
    if (histories[node] == nullptr || !is_own) return;
    gains.is_answered[parent] = true;
    for (auto at = tree.nodes[node].first_entry; at < tree.nodes[node + 1].first_entry; ++at) {
      gains.by_entry[at] = odds * opponent.gain(*histories[node], tree.entries[at].hand);
    }
  });
  return gains;
}

/// Copies a tree, with empty nodes for growth to fill. They are the known opponent's claims, and
/// where play often goes, the kept player's: so these are valued by its real answers, and not as
/// if it always challenged.
class Lookahead {
 public:
  Lookahead(const GrowingTree& old, const KernelTables& tables, KnownOpponent& opponent,
            float least_to_probe)
      : old_(old), tables_(tables), opponent_(opponent), least_to_probe_(least_to_probe) {}

  GrowingTree tree(KnownReach& reach, const Poll& poll) {
    tree_.floor = old_.floor;
    tree_.entries.reserve(old_.entries.size());
    tree_.add_node(1, kNoMove);
    places_ = {{.source = 0, .history = &opponent_.root(), .own_reach = 1}};
    for (NodeId node = 0; node < places_.size(); ++node) {
      tree_.nodes[node].first_child = static_cast<NodeId>(places_.size());
      expand(places_[node], poll);
    }
    tree_.add_node(static_cast<NodeId>(places_.size()), kNoMove);
    for (const auto [source, history, own_reach] : places_) {
      const bool is_theirs = history != nullptr && !history->opponent_moves;
      reach.by_node.push_back(is_theirs ? history->tables.data() : nullptr);
    }
    return std::move(tree_);
  }

 private:
  struct Place {
    NodeId source;
    History* history;
    float own_reach;
  };

  /// By rising rung. The claims below the floor have their nodes from the start, or share a pass.
  void list_wanted(Place place) {
    wanted_.clear();
    const History* history = place.history;
    if (history == nullptr) return;
    if (history->opponent_moves) {
      for (const auto& claim : history->children) {
        if (claim->reach > kKnown.least_reach) wanted_.push_back(claim->move);
      }
    } else if (place.own_reach * history->reach > least_to_probe_) {
      for (const Spots::Move move : tables_.round().spots().moves(history->move.to)) {
        if (tables_.truth(move.to) > kKnown.least_chance) wanted_.push_back(move);
      }
    }
    std::erase_if(wanted_, [&](Spots::Move move) { return move.rung < old_.floor; });
  }

  void expand(Place place, const Poll& poll) {
    list_wanted(place);
    auto next = wanted_.begin();
    const auto [first, end] = place.source == kNoNode
                                  ? std::pair<NodeId, NodeId>()
                                  : std::pair(old_.nodes[place.source].first_child,
                                              old_.nodes[place.source + 1].first_child);
    for (NodeId child = first; child != end; ++child) {
      if (old_.entries_of(child).empty() && old_.children(child).empty()) continue;
      const Spots::Move move = move_to(old_.nodes[child]);
      for (; next != wanted_.end() && next->rung <= move.rung; ++next) {
        if (next->rung < move.rung) add(place, *next, kNoNode, poll);
      }
      add(place, move, child, poll);
    }
    for (; next != wanted_.end(); ++next) add(place, *next, kNoNode, poll);
  }

  void add(Place from, Spots::Move move, NodeId source, const Poll& poll) {
    const auto entries = source == kNoNode ? std::span<const Entry>() : old_.entries_of(source);
    tree_.add_node(/*first_child=*/0, move);  // Set when the loop gets there.
    tree_.entries.insert(tree_.entries.end(), entries.begin(), entries.end());
    Place& place = places_.emplace_back(
        Place{source, follow(opponent_, from.history, move, poll), from.own_reach});
    if (place.history == nullptr || !place.history->opponent_moves) return;
    place.own_reach = 0;
    for (const Entry& entry : entries) place.own_reach += entry.recent;
  }

  const GrowingTree& old_;
  const KernelTables& tables_;
  KnownOpponent& opponent_;
  float least_to_probe_;
  GrowingTree tree_;
  std::vector<Place> places_;  // By node.
  std::vector<Spots::Move> wanted_;
};

Floor floor_against_known(const KernelTables& tables, Player kept) {
  const Round& round = tables.round();
  if (round.ladder().size() <= kKnown.most_claims_without_floor) return {};
  const Floor floor = Floor::first(tables, kept);
  if (kept == Player::kResponder) return floor;
  const auto lower = static_cast<int>(kKnown.lower_floor_per_face * round.rules().faces);
  return {.rung = std::max(0, floor.rung - lower)};
}

/// The known opponent's usual openings below the floor. Each tells of its hand, so each gets an
/// answer of its own, where the others share a pass.
std::vector<Rung> telling_openings(const History& root, int floor) {
  std::vector<Rung> rungs;
  for (const auto& claim : root.children) {
    if (claim->move.rung < floor && claim->reach > kKnown.least_opening) {
      rungs.push_back(claim->move.rung);
    }
  }
  return rungs;
}

}  // namespace
}  // namespace cfr

struct RestrictedResponse::State {
  State(const Round& round, Player player, Policy policy, int threads)
      : kept(player),
        plain(round),
        floor(cfr::floor_against_known(plain, player)),
        opponent(plain, player, std::move(policy)),
        tables(round, {}, cfr::telling_openings(opponent.root(), floor.rung)),
        engine(tables, cfr::GrowingTree::initial(tables, player, floor.rung)),
        pool(threads) {}

  void reshape(float odds, const Poll& poll) {
    auto prices = schedule.prices(tables, kept, floor, engine.tree().floor);
    cfr::KnownReach reach{.odds = odds, .by_node = {}};
    const double least = schedule.settling() ? HUGE_VAL : cfr::kKnown.probing / schedule.explored;
    engine.replace(cfr::Lookahead(engine.tree(), tables, opponent, static_cast<float>(least))
                       .tree(reach, poll));
    prices[seat(kept)].known = &reach;
    prices[seat(kept)].entry *= 1 + odds;
    engine.reshape(prices, pool, poll);
  }

  Player kept;
  cfr::KernelTables plain;  // Without the openings, which the opponent must first be asked for.
  cfr::Floor floor;
  cfr::KnownOpponent opponent;
  cfr::KernelTables tables;
  cfr::Engine engine;
  cfr::Schedule schedule;
  ThreadPool pool;
};

RestrictedResponse::RestrictedResponse(const Round& round, Player player, Policy opponent,
                                       int threads) {
  check_cfr_limits(round);
  state_ = std::make_unique<State>(round, player, std::move(opponent), std::max(threads, 1));
}
RestrictedResponse::RestrictedResponse(RestrictedResponse&&) noexcept = default;
RestrictedResponse& RestrictedResponse::operator=(RestrictedResponse&&) noexcept = default;
RestrictedResponse::~RestrictedResponse() = default;

double RestrictedResponse::step(double odds, bool settling, const Poll& poll) {
  if (!(odds >= 0 && odds <= cfr::kKnown.most_odds)) {
    throw InputError("the known opponent's odds must be from 0 to a million");
  }
  State& state = *state_;
  cfr::Schedule& schedule = state.schedule;
  const bool has_begun = schedule.work > 0;
  if (has_begun && settling && !schedule.settling()) schedule.settle();
  if (!settling && schedule.settling()) schedule.start_cycle(state.kept, 0);
  if (has_begun) state.reshape(static_cast<float>(odds), poll);

  const cfr::KnownGains gains = cfr::gains_of(state.engine.tree(), state.opponent, state.kept,
                                              static_cast<float>(odds), poll);
  const cfr::EpochPlan plan = schedule.next_epoch(state.tables.subgame(), state.kept);
  const cfr::EpochResult result = state.engine.iterate(plan, state.pool, poll, &gains);
  schedule.count(state.kept, plan, result);
  return state.kept == Player::kOpener ? result.value : -result.value;
}

std::uint64_t RestrictedResponse::iterations() const {
  return static_cast<std::uint64_t>(state_->schedule.iterations);
}

double RestrictedResponse::bytes() const {
  return state_->engine.bytes() + state_->opponent.bytes();
}

Strategy RestrictedResponse::strategy() const {
  const State& state = *state_;
  constexpr auto kStoring = cfr::kTuning.storing;
  const cfr::Rounding rounding{
      .bits = kStoring.fine_bits,
      .least_reach = kStoring.least_reach * state.schedule.price(state.tables.subgame())};
  return Strategy::uniform(state.tables.round())
      .with_tree(state.kept,
                 average_strategy(state.engine.tree(), state.tables, state.kept, rounding));
}

double RestrictedResponse::value(const Strategy& strategy, double least_reach, const Poll& poll) {
  const Player player = state_->kept;
  const Strategy own = strategy.for_round(state_->tables.round());
  const Strategy both = own.with_tree(
      other(player), state_->opponent.tree_against(*own.explicit_tree(player), least_reach, poll));
  return (player == Player::kOpener ? 1 : -1) * expected_value(both, both, poll);
}

}  // namespace dudo
