#include "coach/analysis.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>

#include "game/odds.hpp"

namespace dudo::coach {
namespace {

/// The lines of a walk, and of one for a move that a certified mix hardly ever makes.
constexpr double kWalkLines = 20;
constexpr double kRareMoveLines = 3;
constexpr double kRareShare = 0.005;
constexpr std::size_t kLikelyClaims = 3;
constexpr std::size_t kLeaningActions = 2;

// These are in stakes: the difference between winning a challenge and losing it.
/// What a move that is better against the table may cost against experts: at first, more for each
/// unit of evidence that a neighbour is naive, and against an opponent who is named.
constexpr double kAllowance = 0.04;
constexpr double kAllowanceForNaive = 0.5;
constexpr double kAllowanceForNamed = 1;
/// How far behind the best a move of the expert's mix may be. Mixing keeps a hand hidden, which no
/// value of one position shows.
constexpr double kMixingMargin = 0.05;
/// Moves whose values against an expert are this close are alike.
constexpr double kAlike = 0.005;

constexpr double kChargedErrors = 1.5;
/// A claim that moves less of the player's range is blind.
constexpr double kMostToldBlind = 0.1;

struct Candidate {
  Move move;
  double share = 0;
  MoveValue table = {};
  MoveValue experts = {};
  bool ruled_out = false;
};

class Analysis {
 public:
  Analysis(const View& view, const AdviceOptions& options, const SolvedRounds& solved,
           const TableReader& reader, const Poll& poll)
      : view_(view),
        position_(view.position()),
        options_(options),
        reader_(reader),
        poll_(poll),
        solved_(solved.find(position_, poll)),
        table_(reader.read(position_, view.past(), options.opponents, poll)),
        expert_(in_turn() ? expert_play(view, solved_, solved.equity(), reader, poll)
                          : ExpertPlay{.source = AdviceSource::kMaster, .mix = {}}),
        endings_(solved.equity(), expert_.round ? &*expert_.round : nullptr, view.seat()),
        stake_(endings_.stake(position_)),
        uncertified_(solved.why_missing(position_)) {}

  Advice run() {
    list_candidates();
    const std::size_t listed = candidates_.size();
    if (options_.played) add(options_.played);
    value_candidates();
    const std::span worth_a_look = std::span(candidates_).first(listed);
    rule_out(worth_a_look);
    choose_mix(worth_a_look);

    Advice advice;
    advice.source = expert_.source;
    advice.uncertified = uncertified_;
    if (advice.source == AdviceSource::kEquilibrium) advice.exploitability = expert_.exploitability;
    advice.win = mixed(&Candidate::table).win;
    for (const Candidate& each : worth_a_look) advice.moves.push_back(describe(each));
    std::ranges::stable_sort(advice.moves, std::greater(), [](const MoveAdvice& each) {
      return std::pair(each.share, each.win);
    });
    if (options_.played) advice.played = describe(add(options_.played));
    if (position_.may_challenge()) advice.claim_odds = 1 - odds_of(Action::challenge());
    advice.readings = readings_of(position_, table_.ranges);
    return advice;
  }

 private:
  [[nodiscard]] bool in_turn() const { return view_.seat() == position_.player(); }

  template <class Test>
  [[nodiscard]] bool any_opponent(Test test) const {
    for (Seat seat = position_.next_seat(view_.seat()); seat != view_.seat();
         seat = position_.next_seat(seat)) {
      if (test(options_.opponents[seat])) return true;
    }
    return false;
  }

  Candidate& add(Move move) {
    const auto known = std::ranges::find(candidates_, move, &Candidate::move);
    return known != candidates_.end() ? *known : candidates_.emplace_back(Candidate{move});
  }

  /// The expert's mix, the calls, what `master` would do at this table, and the likeliest claims.
  void list_candidates() {
    if (!in_turn()) {
      candidates_ = {{.move = std::nullopt, .share = 1}, {.move = Action::calza()}};
      return;
    }
    for (const auto& [action, share] : expert_.mix) add(action).share = share;
    for (const Action call : {Action::challenge(), Action::calza()}) {
      if (position_.is_legal(call)) add(call);
    }
    if (table_.reading != TableReading{}) {
      for (const ActionFigure& each :
           masters_mix(view_, reader_, table_.reading, kLeaningActions)) {
        add(each.action);
      }
    }
    ByAction likeliest;
    for (int row = 0; row < view_.rules().faces; ++row) {
      std::optional<Claim> claim = lowest_claim(position_, face_of(row + 1));
      if (!claim) continue;
      const Claim proved{held_after(*claim), claim->face};
      if (proved.quantity > claim->quantity && position_.is_legal(proved)) claim = proved;
      likeliest.push_back({*claim, odds_of(*claim)});
    }
    std::ranges::sort(likeliest, std::greater(), [&](const ActionFigure& each) {
      return std::pair(each.figure, position_.ladder().rung(each.action.claim()));
    });
    for (std::size_t rank = 0; rank < std::min(kLikelyClaims, likeliest.size()); ++rank) {
      add(likeliest[rank].action);
    }
  }

  void value_candidates() {
    const bool all_perfect = !any_opponent([](const Opponent& each) { return !each.perfect; });
    const bool walks_experts = expert_.chances.empty() && !all_perfect;
    const ReadTable experts =
        walks_experts ? reader_.read_experts(position_, Opponent().doubt, poll_) : ReadTable{};
    const std::size_t count = candidates_.size();
    const auto walk = [&](std::uint64_t task, int /*thread*/) {
      Candidate& each = candidates_[task % count];
      const bool is_rare = each.share > 0 && each.share < kRareShare;
      (task < count ? each.table : each.experts) =
          walk_round(view_, each.move,
                     {.reader = reader_,
                      .table = task < count ? table_ : experts,
                      .endings = endings_,
                      .lines = is_rare ? kRareMoveLines : kWalkLines,
                      .seed = options_.seed});
    };
    run_parallel(walks_experts ? 2 * count : count, available_threads(), walk, poll_);
    if (walks_experts) return;
    for (Candidate& each : candidates_) {
      each.experts = each.table;
      if (expert_.chances.empty()) continue;
      each.experts.win = figure_of(expert_.chances, each.move.value_or(Action::challenge()));
      each.experts.error = 0;
      if (!all_perfect) continue;
      // A trace of the walk remains, as only the hand can make a result certain.
      each.table.win = std::lerp(each.experts.win, each.table.win, 1e-4);
      each.table.error = 0;
    }
  }

  /// Of every legal action for the last two, and otherwise of those that are listed.
  [[nodiscard]] ByAction expert_chances(std::span<const Candidate> listed) const {
    ByAction chances = expert_.chances;
    for (const Candidate& each : listed) {
      if (each.move && expert_.chances.empty()) chances.push_back({*each.move, each.experts.win});
    }
    return chances;
  }

  void rule_out(std::span<const Candidate> listed) {
    const ByAction chances = expert_chances(listed);
    for (Candidate& each : candidates_) {
      each.ruled_out = each.move && is_ruled_out(view_, *each.move, chances);
    }
  }

  /// Moves the expert's mix toward what is better against the table, as far as experts allow.
  void choose_mix(std::span<Candidate> listed) {
    Candidate& safest = *std::ranges::max_element(listed, {}, [](const Candidate& each) {
      return std::pair(!each.ruled_out, each.experts.win);
    });
    for (Candidate& each : listed) {
      if (each.ruled_out) safest.share += std::exchange(each.share, 0);
    }
    safe_ = mixed(&Candidate::experts);

    const bool named = any_opponent([](const Opponent& each) { return each.bot != nullptr; });
    const double lean = named ? 1 : neighbours_lean();
    const double allowance = named ? kAllowanceForNamed : kAllowance + (kAllowanceForNaive * lean);
    Candidate& best = *std::ranges::max_element(listed, {}, [&](const Candidate& each) {
      const bool allowed = each.experts.win >= safe_.win - (allowance * stake_);
      // The best of many estimates is lucky, so a new move must be better beyond its error.
      const double win = each.table.win - (each.share > 0 ? 0 : each.table.error);
      return std::tuple(!each.ruled_out, allowed, win);
    });
    const bool alike = std::ranges::all_of(expert_chances(listed), [&](const ActionFigure& each) {
      return safest.experts.win - each.figure < kAlike * stake_;
    });
    const double margin = alike ? 0 : kMixingMargin * (1 - lean) * stake_;
    const auto is_behind = [&](const MoveValue& value, double by) {
      return best.table.win - value.win > by + std::hypot(best.table.error, value.error);
    };

    if (uncertified_ == Uncertified::kNo) {
      if (expert_.source != AdviceSource::kEquilibrium) {
        uncertified_ = Uncertified::kRareLine;
      } else if ((named || alike) &&
                 is_behind(mixed(&Candidate::table), (alike ? kAlike : kMixingMargin) * stake_)) {
        uncertified_ = alike ? Uncertified::kAllAlike : Uncertified::kKnownOpponent;
        expert_.source = AdviceSource::kSearch;
      } else {
        return;
      }
    }
    for (Candidate& each : listed) {
      if (each.share < kRareShare || is_behind(each.table, margin + 1e-9)) {
        best.share += std::exchange(each.share, 0);
      }
    }
  }

  /// The evidence that the seat before or the seat after is naive.
  [[nodiscard]] double neighbours_lean() const {
    float lean = table_.reading[position_.next_seat(view_.seat())].lean;
    if (position_.may_challenge()) lean = std::max(lean, table_.reading[position_.claimant()].lean);
    return lean;
  }

  [[nodiscard]] MoveValue mixed(MoveValue Candidate::* yardstick) const {
    MoveValue value;
    for (const Candidate& each : candidates_) {
      value.add(each.*yardstick, each.share);
      value.error = std::hypot(value.error, each.share * (each.*yardstick).error);
    }
    return value;
  }

  [[nodiscard]] double given_up(const Candidate& played) const {
    if (played.share > 0) return 0;
    const auto loss = [&](const MoveValue& advised, const MoveValue& value) {
      const double error = played.ruled_out ? 0 : std::hypot(advised.error, value.error);
      return advised.win - value.win - (kChargedErrors * error);
    };
    const double unproved = played.ruled_out ? 0 : expert_.exploitability / 2;
    const double to_experts =
        std::max(loss(safe_, played.experts), loss(mixed(&Candidate::experts), played.experts));
    const double to_table = loss(mixed(&Candidate::table), played.table);
    return std::max(0.0, std::min(to_experts - unproved, to_table));
  }

  [[nodiscard]] MoveAdvice describe(const Candidate& each) const {
    MoveAdvice found{.move = each.move,
                     .share = each.share,
                     .win = std::clamp(each.table.win, 0.0, 1.0),
                     .expert_win = std::clamp(each.experts.win, 0.0, 1.0),
                     .loss = std::clamp(each.table.loss, 0.0, 1.0),
                     .challenged = std::clamp(each.table.challenged, 0.0, 1.0),
                     .comes_back = std::clamp(each.table.comes_back, 0.0, 1.0),
                     .given_up = given_up(each),
                     .provable_blunder = each.ruled_out};
    if (!each.move) return found;
    found.odds = odds_of(*each.move);
    if (!each.move->is_claim()) {
      found.kind = each.move->is_calza() ? MoveKind::kCalza : MoveKind::kChallenge;
      return found;
    }
    found.told = has_choice_of_face() ? figure_of(expert_.told, *each.move, 1) : 1;
    found.kind =
        found.told < kMostToldBlind ? MoveKind::kBlind : kind_of(each.move->claim(), found.odds);
    return found;
  }

  /// With none, there is little to give away.
  [[nodiscard]] bool has_choice_of_face() const {
    int faces = 0;
    for (int row = 0; row < view_.rules().faces; ++row) {
      faces += lowest_claim(position_, face_of(row + 1)) ? 1 : 0;
    }
    return faces > 1;
  }

  [[nodiscard]] Position after(Action action) const {
    Position next = position_;
    if (action.is_claim()) next.claim(action.claim());
    return next;
  }

  /// A claim on the wild face may cancel it.
  [[nodiscard]] int held_after(Claim claim) const {
    return view_.hand().count(after(claim).rules(), claim.face);
  }

  [[nodiscard]] MoveKind kind_of(Claim claim, double odds) const {
    const int held = held_after(claim);
    if (claim.quantity <= held) return MoveKind::kProved;
    const double usual = view_.hand().size() * view_.rules().chance_to_count(claim.face);
    // The fewer that the hand holds, the likelier a claim must be to pass for an honest one.
    const double honest = held == 0 ? 0.9 : (held < usual - 1e-9 ? 0.5 : 0.1);
    return odds < honest ? MoveKind::kBluff : MoveKind::kClaim;
  }

  /// That a claim is true, a challenge succeeds, or calza is exact.
  [[nodiscard]] double odds_of(Action action) const {
    const Position next = after(action);
    const auto [quantity, face] = next.last_claim();
    const CountOdds odds = count_odds(view_, table_.ranges, next.rules(), face);
    double right = 0;
    double wrong = 0;
    for (int count = 0; count < std::ssize(odds); ++count) {
      const bool holds = action.is_calza() ? count == quantity : count >= quantity;
      (holds == action.is_challenge() ? wrong : right) += odds[count];
    }
    return right / (right + wrong);  // So that a certainty is exactly one.
  }

  const View& view_;
  const Position& position_;
  const AdviceOptions& options_;
  const TableReader& reader_;
  const Poll& poll_;
  const SolvedRound* solved_;
  ReadTable table_;
  ExpertPlay expert_;
  Endings endings_;
  double stake_;
  Uncertified uncertified_;
  std::vector<Candidate> candidates_;
  MoveValue safe_;  // The expert's mix, against experts.
};

}  // namespace

Advice analyse(const View& view, const AdviceOptions& options, const SolvedRounds& solved,
               const TableReader& reader, const Poll& poll) {
  return Analysis(view, options, solved, reader, poll).run();
}

std::vector<Reading> readings_of(const Position& position, const TableRanges& ranges) {
  std::vector<Reading> readings(position.players());
  for (Seat seat = 0; seat < position.players(); ++seat) {
    if (position.dice(seat) == 0) continue;
    const SeatRange& range = ranges[seat];
    Reading& reading = readings[seat];
    reading.hands = *range.hands;
    reading.weights.assign(range.weights.begin(), range.weights.begin() + std::ssize(*range.hands));
    for (int row = 0; row < position.rules().faces; ++row) {
      const CountOdds odds = range.counts(range.weights, position.rules(), face_of(row + 1));
      double& mean = reading.expected.emplace_back();
      for (int count = 0; count < std::ssize(odds); ++count) mean += count * odds[count];
    }
  }
  return readings;
}

}  // namespace dudo::coach
