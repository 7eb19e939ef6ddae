/* Dudo's C interface, for C99 and for any language that can call it. Link the library dudo_c.
 *
 * - A call that can fail returns a status. On a failure its objects are as they were, any object
 *   that it was to make is NULL, and dudo_last_error() says why.
 * - Free each object that a call makes. None depends on another, so the order does not matter.
 *   Freeing NULL does nothing.
 * - An array comes with its length. An output array may be longer than is needed.
 * - Text, a path too, is UTF-8.
 * - Threads may share any object that they pass as const.
 * - Later versions add functions and constants. They change no struct, constant or function here.
 */

#ifndef DUDO_DUDO_H
#define DUDO_DUDO_H

#include <stdint.h>

#if !defined(DUDO_C_BUILD)
#define DUDO_API
#elif defined(_WIN32)
#define DUDO_API __declspec(dllexport)
#else
#define DUDO_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using,performance-enum-size,readability-identifier-naming) */

enum {
  DUDO_NONE = -1, /* No seat, or no action. */
  DUDO_MAX_PLAYERS = 10,
  DUDO_MAX_DICE = 10,   /* For each player. */
  DUDO_MAX_CLAIMS = 720 /* In a game that is one round. */
};

/* ---- The library and its errors ---- */

typedef int dudo_status;
enum {
  DUDO_OK = 0,
  DUDO_ERROR_INPUT = 1,
  DUDO_ERROR_ILLEGAL_MOVE = 2,
  DUDO_ERROR_TOO_LARGE = 3, /* The work would not fit in time or memory, and was not begun. */
  DUDO_ERROR_FILE = 4,
  DUDO_ERROR_BOT = 5, /* An environment's opponent, or a policy, could not play. */
  DUDO_ERROR_MEMORY = 6,
  DUDO_ERROR_OTHER = 7
};

/* The message of this thread's last failure. It is good until the next one. */
DUDO_API const char* dudo_last_error(void);

/* Such as "0.2.0". */
DUDO_API const char* dudo_version(void);

/* The library finds the shipped data where it was installed. Name the folder if you move either. */
DUDO_API dudo_status dudo_add_data_folder(const char* folder);

/* ---- Rules ---- */

typedef struct dudo_rules dudo_rules;

/* The names of the presets, and of the options, from index 0. Past the last they give NULL. */
DUDO_API const char* dudo_preset_name(int index);
DUDO_API const char* dudo_option_name(int index);

DUDO_API dudo_status dudo_rules_new(const char* preset, int faces, dudo_rules** rules);
DUDO_API void dudo_rules_free(dudo_rules* rules);

/* A value is spelt as in a record: digits, a word, "none", "yes" or "no". Options may be set in any
 * order, as only making a game checks that they can be played together. */
DUDO_API dudo_status dudo_rules_set(dudo_rules* rules, const char* option, const char* value);
DUDO_API dudo_status dudo_rules_get(const dudo_rules* rules, const char* option, char* value,
                                    int size);

/* ---- Games: rules and dice ---- */

typedef struct dudo_game dudo_game;

/* An action is a number below num_actions that keeps its meaning throughout a game. A claim's is
 * (quantity - 1) * faces + face - 1, and the calls come after the claims. */
typedef struct dudo_game_info {
  int is_match;
  int players;
  int faces;
  int dice[DUDO_MAX_PLAYERS]; /* By seat, at the start. */
  int num_actions;
  int challenge;
  int calza; /* DUDO_NONE if it is not one of the actions. */
  int observation_size;
} dudo_game_info;

/* A whole match, or one round of two to six players. Seat 0 opens. A round of n players pays -1 to
 * the loser of its call, and 1/(n-1) to each other player. */
DUDO_API dudo_status dudo_match_new(const dudo_rules* rules, const int* dice, int players,
                                    dudo_game** game);
DUDO_API dudo_status dudo_round_new(const dudo_rules* rules, const int* dice, int players,
                                    dudo_game** game);
DUDO_API void dudo_game_free(dudo_game* game);

DUDO_API dudo_status dudo_game_describe(const dudo_game* game, dudo_game_info* info);
/* A copy of the game's rules. */
DUDO_API dudo_status dudo_game_rules(const dudo_game* game, dudo_rules** rules);
/* The action of a claim, whether or not the rules ever allow it. */
DUDO_API dudo_status dudo_game_claim(const dudo_game* game, int quantity, int face, int* action);
/* Such as "3x6", "dudo" or "calza". Eight bytes hold any. */
DUDO_API dudo_status dudo_game_action_name(const dudo_game* game, int action, char* name, int size);

/* ---- Rounds: their claims, hands and information sets ---- */

/* Each of these needs a game that is one round. The player to move is seat num_claims % players.
 * What takes or gives an index fails with DUDO_ERROR_TOO_LARGE if it needs more than 63 bits. */

typedef struct dudo_round_info {
  int num_claims;                         /* That the rules have for these dice. */
  int num_hands[DUDO_MAX_PLAYERS];        /* By seat. A hand is a sorted roll. */
  int64_t num_infosets[DUDO_MAX_PLAYERS]; /* By seat, or DUDO_NONE if there is no index. */
} dudo_round_info;

/* An information set: what the player to move knows. Each seat's are numbered from 0 with no gaps,
 * as history * num_hands + hand, and as in C++ and Python. */
typedef struct dudo_infoset {
  int64_t index;
  int seat;
  int dice;
  int hand[DUDO_MAX_DICE];
  int num_claims;
  int claims[DUDO_MAX_CLAIMS]; /* Their actions, from the opening on. */
} dudo_infoset;

DUDO_API dudo_status dudo_round_describe(const dudo_game* round, dudo_round_info* info);
/* The actions of the num_claims claims, from the lowest to the highest. */
DUDO_API dudo_status dudo_round_claims(const dudo_game* round, int* actions, int size);
/* For each of num_actions, 1 if it may follow these claims, and otherwise 0. */
DUDO_API dudo_status dudo_round_legal(const dudo_game* round, const int* claims, int num_claims,
                                      uint8_t* mask, int size);
/* The faces of a seat's hand, by its number, and the chance to roll it. */
DUDO_API dudo_status dudo_round_hand(const dudo_game* round, int seat, int hand, int* faces,
                                     int size, double* probability);
/* The index of the player to move, who holds the faces of `hand` after the actions of `claims`. */
DUDO_API dudo_status dudo_round_index(const dudo_game* round, const int* hand, int dice,
                                      const int* claims, int num_claims, int64_t* index);
DUDO_API dudo_status dudo_round_infoset(const dudo_game* round, int seat, int64_t index,
                                        dudo_infoset* infoset);

/* ---- Tables: a match or a round in play ---- */

typedef struct dudo_table dudo_table;

/* What every player can see. */
typedef struct dudo_table_info {
  int over;
  int winner; /* Of a match; DUDO_NONE until there is one, or if it is cut short. */
  int rounds_played;
  int palifico;
  int opener;
  int player;     /* Whose turn it is, or DUDO_NONE once play is over. */
  int claimant;   /* Who made the last claim, or DUDO_NONE. */
  int last_claim; /* Its action, or DUDO_NONE. */
  int num_claims;
  int dice[DUDO_MAX_PLAYERS];
  int places[DUDO_MAX_PLAYERS]; /* From 1, or 0 for a seat that is still playing. */
} dudo_table_info;

/* What an action showed. After a claim, `ended` and all the rest are 0. */
typedef struct dudo_reveal {
  int ended;
  int claim; /* The action that was called. */
  int claimant;
  int caller;
  int count; /* The dice that counted toward the claim. */
  int caller_right;
} dudo_reveal;

/* A finished round, as every player saw it. */
typedef struct dudo_round_result {
  int palifico;
  int opener; /* Claims go round from it, among the seats that had dice. */
  int num_claims;
  int claimant; /* Who made the last claim. */
  int call;     /* The action that ended the round. */
  int caller;
  int caller_right;
  int count;                  /* The dice that counted toward the last claim. */
  int dice[DUDO_MAX_PLAYERS]; /* Before the call. */
  int dice_change[DUDO_MAX_PLAYERS];
} dudo_round_result;

/* The seed decides the dice, and apart from them what dudo_bot_choose draws. A table of a
 * round is over at the call, and keeps its dice and claims. */
DUDO_API dudo_status dudo_table_new(const dudo_game* game, uint64_t seed, dudo_table** table);
DUDO_API dudo_status dudo_table_copy(const dudo_table* table, dudo_table** copy);
/* A copy with all that `seat` knows. The other dice, and those to come, are drawn afresh: by their
 * odds alone, whatever was claimed. */
DUDO_API dudo_status dudo_table_resample(const dudo_table* table, int seat, uint64_t seed,
                                         dudo_table** copy);
DUDO_API void dudo_table_free(dudo_table* table);

DUDO_API dudo_status dudo_table_describe(const dudo_table* table, dudo_table_info* info);
/* The sorted face of each die that the seat has. */
DUDO_API dudo_status dudo_table_hand(const dudo_table* table, int seat, int* faces, int size);
/* The round's num_claims actions, from the opening on. */
DUDO_API dudo_status dudo_table_claims(const dudo_table* table, int* actions, int size);
/* For each of num_actions, 1 if the player to move may play it, and otherwise 0. */
DUDO_API dudo_status dudo_table_legal(const dudo_table* table, uint8_t* mask, int size);
/* The observation_size bytes that an environment would show this seat. */
DUDO_API dudo_status dudo_table_observe(const dudo_table* table, int seat, uint8_t* observation,
                                        int size);
/* As dudo_round_index, for the player to move at a table of a round. */
DUDO_API dudo_status dudo_table_index(const dudo_table* table, int64_t* index);
/* By seat, and 0 until play is over. A match pays 1 to its winner and -1/(n-1) to the others. */
DUDO_API dudo_status dudo_table_payoffs(const dudo_table* table, double* payoffs, int size);

/* The table's past, which bots see too. `round` runs from 0 to below rounds_played. */
DUDO_API dudo_status dudo_table_past(const dudo_table* table, int round, dudo_round_result* result);
/* As dudo_table_hand and dudo_table_claims, in a finished round. */
DUDO_API dudo_status dudo_table_past_hand(const dudo_table* table, int round, int seat, int* faces,
                                          int size);
DUDO_API dudo_status dudo_table_past_claims(const dudo_table* table, int round, int* actions,
                                            int size);

/* Replaces this round's roll with all the dice on the table, seat after seat. */
DUDO_API dudo_status dudo_table_deal(dudo_table* table, const int* faces, int count);
/* Plays for a seat, which must be the one to move, unless the rules let anyone call calza. A call
 * ends the round, and in a match rolls the next. `reveal` may be NULL. */
DUDO_API dudo_status dudo_table_apply(dudo_table* table, int seat, int action, dudo_reveal* reveal);

/* ---- Solutions: two players' strategy for a round or a match, with proved bounds ---- */

typedef struct dudo_solution dudo_solution;

/* A solve stops at whichever of these comes first. */
typedef struct dudo_limits {
  double target;         /* Exploitability: half the distance between the bounds. */
  double time_limit;     /* Seconds; may be INFINITY. */
  uint64_t memory_limit; /* Bytes. */
  uint64_t iterations;
  int threads; /* 0 is every core. */
} dudo_limits;

/* The bounds are on the opener's value. */
typedef struct dudo_progress {
  double lower;
  double upper;
  double seconds;
  uint64_t iterations;
} dudo_progress;

/* Called now and then on the caller's thread. Any answer but 0 ends the solve, which still gives
 * the best solution so far. */
typedef int (*dudo_watcher)(void* context, const dudo_progress* progress);

enum {
  DUDO_STOPPED_BY_TARGET = 0,
  DUDO_STOPPED_BY_TIME = 1,
  DUDO_STOPPED_BY_MEMORY = 2,
  DUDO_STOPPED_BY_ITERATIONS = 3,
  DUDO_STOPPED_BY_INTERRUPT = 4
};

typedef struct dudo_solution_info {
  double lower;
  double upper;
  int stopped_by; /* DUDO_NONE unless dudo_solve made it. */
} dudo_solution_info;

DUDO_API dudo_status dudo_default_limits(dudo_limits* limits);

/* `limits` and `watcher` may be NULL. `context` is only passed on. */
DUDO_API dudo_status dudo_solve(const dudo_game* game, const dudo_limits* limits,
                                dudo_watcher watcher, void* context, dudo_solution** solution);
/* A round's or a match's file, in the flat form. */
DUDO_API dudo_status dudo_load(const char* path, dudo_solution** solution);
/* The shipped solution of the two-player match under these rules. */
DUDO_API dudo_status dudo_presolved(const dudo_rules* rules, dudo_solution** solution);
/* The round of a solved match that starts with these dice. */
DUDO_API dudo_status dudo_solution_round(const dudo_solution* match, int opener_dice,
                                         int responder_dice, dudo_solution** round);
DUDO_API void dudo_solution_free(dudo_solution* solution);

DUDO_API dudo_status dudo_solution_describe(const dudo_solution* solution,
                                            dudo_solution_info* info);
DUDO_API dudo_status dudo_solution_game(const dudo_solution* solution, dudo_game** game);
DUDO_API dudo_status dudo_solution_save(const dudo_solution* solution, const char* path);

/* The probability of each of a solved round's num_actions, for the player to move, who holds the
 * faces of `hand` after the actions of `claims`. */
DUDO_API dudo_status dudo_solution_probabilities(const dudo_solution* round, const int* hand,
                                                 int dice, const int* claims, int num_claims,
                                                 double* probabilities, int size);

/* ---- Strategies: any way to play a round, and exact measures of it ---- */

typedef struct dudo_strategy dudo_strategy;

/* Fills a row of num_actions zeros with the probability of each action, where `legal` is 1 for
 * those that are allowed. It is called on the caller's thread. Any answer but 0 is a failure. */
typedef int (*dudo_policy)(void* context, const dudo_infoset* infoset, const uint8_t* legal,
                           double* probabilities);

/* These two take a round of at most 2^22 information sets. Each one's probabilities must be on
 * legal actions, and add up to 1 within 1e-5. The array has a row of num_actions for each: first
 * the opener's by index, then the next seat's, and so on. `size` is its exact length. */
DUDO_API dudo_status dudo_strategy_from_array(const dudo_game* round, const double* probabilities,
                                              int64_t size, dudo_strategy** strategy);
DUDO_API dudo_status dudo_strategy_from_policy(const dudo_game* round, dudo_policy policy,
                                               void* context, dudo_strategy** strategy);
/* Of a solved round, of any size. */
DUDO_API dudo_status dudo_solution_strategy(const dudo_solution* round, dudo_strategy** strategy);
DUDO_API void dudo_strategy_free(dudo_strategy* strategy);

/* As dudo_solution_probabilities. */
DUDO_API dudo_status dudo_strategy_probabilities(const dudo_strategy* strategy, const int* hand,
                                                 int dice, const int* claims, int num_claims,
                                                 double* probabilities, int size);
/* Each seat's expected payoff. */
DUDO_API dudo_status dudo_strategy_values(const dudo_strategy* strategy, double* values, int size);
/* The most that a seat can earn on its turns while the others keep to the strategy; and, unless
 * `response` is NULL, the strategy with that seat's play replaced by one that earns it. */
DUDO_API dudo_status dudo_best_response(const dudo_strategy* strategy, int seat, double* value,
                                        dudo_strategy** response);
/* The mean, over the seats, of the most to be gained by deviating alone: 0 at an equilibrium. */
DUDO_API dudo_status dudo_exploitability(const dudo_strategy* strategy, double* exploitability);

/* ---- Sequence forms: a whole round as sparse arrays ---- */

/* A seat's sequence 0 is empty. The others go by node of the tree, and then by hand. A node has
 * them if its last claim is the seat's own, in which they end, or if it is the seat's turn, and
 * then they end in the challenge. Calza counts as a claim that can only be challenged. */
typedef struct dudo_form dudo_form;

/* The arrays of these two are the form's own, and last until it is freed. */

/* Every legal history, level by level. Node 0 is the empty one. */
typedef struct dudo_tree {
  int32_t num_nodes;
  const int32_t* parent;      /* DUDO_NONE at the root, as is the action. */
  const int32_t* action;      /* The last claim, or calza. */
  const int32_t* first_child; /* A node's children end at the next entry, so there is one more. */
} dudo_tree;

/* It has value[k] at (row[k], column[k]), each place once, and zeros elsewhere. */
typedef struct dudo_matrix {
  int32_t rows;
  int32_t columns;
  int32_t entries;
  const int32_t* row;
  const int32_t* column;
  const double* value;
} dudo_matrix;

/* It may have 2^25 sequences and 2^25 payoffs, as two dice against one have. */
DUDO_API dudo_status dudo_form_new(const dudo_game* round, dudo_form** form);
DUDO_API void dudo_form_free(dudo_form* form);

DUDO_API dudo_status dudo_form_tree(const dudo_form* form, dudo_tree* tree);
/* For two players. With realization plans x and y, the opener expects x' payoff y / scale. */
DUDO_API dudo_status dudo_form_payoff(const dudo_form* form, dudo_matrix* payoff, double* scale);
/* A seat's plan is any x >= 0 whose product with this is 1 in row 0, and 0 in the others. Those are
 * its information sets, by node and then by hand. */
DUDO_API dudo_status dudo_form_constraints(const dudo_form* form, int seat,
                                           dudo_matrix* constraints);
/* The index of each row of those constraints; DUDO_NONE for row 0, and after calza. */
DUDO_API dudo_status dudo_form_indices(const dudo_form* form, int seat, int64_t* indices, int size);
/* A row of num_actions for each index: each action's sequence, or DUDO_NONE if it is illegal. */
DUDO_API dudo_status dudo_form_sequences(const dudo_form* form, int seat, int32_t* sequences,
                                         int size);

/* From every seat's plan, one after another, to within 1e-6 in each constraint. `size` is their
 * exact length. Where a hand's own claims never lead, it challenges. */
DUDO_API dudo_status dudo_strategy_from_plans(const dudo_form* form, const double* plans,
                                              int64_t size, dudo_strategy** strategy);
/* A seat's plan, in a form of the strategy's round. */
DUDO_API dudo_status dudo_strategy_plan(const dudo_strategy* strategy, const dudo_form* form,
                                        int seat, double* plan, int size);

/* ---- Bots ---- */

typedef struct dudo_bot dudo_bot;

typedef struct dudo_setting {
  const char* name;
  double value;
} dudo_setting;

/* The names of the bots, from index 0. Past the last it gives NULL. */
DUDO_API const char* dudo_bot_name(int index);

/* `file` replaces the shipped solution or network of a bot that has one, and may be NULL. */
DUDO_API dudo_status dudo_bot_new(const char* name, const dudo_setting* settings, int num_settings,
                                  const char* file, dudo_bot** bot);
/* A bot that plays a solved match. */
DUDO_API dudo_status dudo_solution_bot(const dudo_solution* match, dudo_bot** bot);
DUDO_API void dudo_bot_free(dudo_bot* bot);

/* What the bot does for the player to move, whose hand alone it sees: the probability of each of
 * num_actions, or one action drawn from them. Neither plays it. */
DUDO_API dudo_status dudo_bot_probabilities(const dudo_bot* bot, const dudo_table* table,
                                            double* probabilities, int size);
DUDO_API dudo_status dudo_bot_choose(const dudo_bot* bot, dudo_table* table, int* action);

/* ---- Advice ---- */

/* It keeps what it has unpacked and learned, so keep it for a whole match. Threads may share it. */
typedef struct dudo_coach dudo_coach;

/* What is known of a seat before the match. With both members 0, nothing. */
typedef struct dudo_opponent {
  const dudo_bot* bot; /* It plays as this bot, unless that is NULL. */
  int perfect;
} dudo_opponent;

/* Where a mix comes from. Only the first is certified. */
enum { DUDO_ADVICE_EQUILIBRIUM = 0, DUDO_ADVICE_SEARCH = 1, DUDO_ADVICE_MASTER = 2 };

/* Its figures are against the table as its claims and its past show it, but for the expert's. */
typedef struct dudo_move_advice {
  double share;                  /* How often to play it. */
  double odds;                   /* That a claim is true, or a call right. */
  double win_probability;        /* Of the match. */
  double expert_win_probability; /* The same against experts. */
  double loss_probability;       /* The chance to lose dice in this round. */
  double given_up;               /* What a review would charge for it. */
  int action;                    /* DUDO_NONE is to wait, in place of calza out of turn. */
} dudo_move_advice;

typedef struct dudo_advice {
  double win_probability;   /* With the mix. */
  double claim_probability; /* That the last claim is true; NaN before the opening. */
  double exploitability;    /* Of a certified mix's strategy; otherwise NaN. */
  int source;
  int num_moves;
} dudo_advice;

/* `match` is a solved match to use in place of any shipped one, and may be NULL. */
DUDO_API dudo_status dudo_coach_new(const dudo_rules* rules, const dudo_solution* match,
                                    dudo_coach** coach);
DUDO_API void dudo_coach_free(dudo_coach* coach);

/* Advice for the player to move, or for a seat that may call calza out of turn. It sees only that
 * seat's hand and the table's past. `opponents` has one for each seat, where that seat's own is
 * ignored, or none. `moves` gets those worth a look, from the mix's likeliest on: room for
 * num_actions is always enough. */
DUDO_API dudo_status dudo_advise(const dudo_coach* coach, const dudo_table* table, int seat,
                                 const dudo_opponent* opponents, int num_opponents,
                                 dudo_advice* advice, dudo_move_advice* moves, int size);

/* ---- Environments: many games that step together ---- */

typedef struct dudo_env dudo_env;

typedef struct dudo_env_options {
  uint64_t seed;
  int num_envs;
  int threads;       /* 0 is every core. */
  int seat;          /* Yours among opponents. With DUDO_NONE, it is drawn for each game. */
  int num_opponents; /* 0, and you play every seat; or one for each other seat, from yours on. */
  const dudo_bot* const* opponents;
} dudo_env_options;

/* Arrays with a row for each game. They are the environment's own: they stay where they are until
 * it is freed, and each reset or step writes them again. A game that ends is followed by the next
 * in the same step, so only the last three tell of the old one. */
typedef struct dudo_batch {
  const uint8_t* observation; /* observation_size to a row, as `player` sees it. */
  const uint8_t* action_mask; /* num_actions to a row. */
  const int64_t* player;
  const double* rewards; /* `players` to a row. */
  const uint8_t* terminated;
  const uint8_t* truncated;
} dudo_batch;

DUDO_API dudo_status dudo_env_new(const dudo_game* game, const dudo_env_options* options,
                                  dudo_env** env);
DUDO_API void dudo_env_free(dudo_env* env);

/* Begins a game everywhere: the first of `seed`, or with NULL the next. */
DUDO_API dudo_status dudo_env_reset(dudo_env* env, const uint64_t* seed, dudo_batch* batch);
/* Plays an action in each of num_envs games. After DUDO_ERROR_BOT the games are as they were, but
 * the arrays are not. */
DUDO_API dudo_status dudo_env_step(dudo_env* env, const int64_t* actions, int count,
                                   dudo_batch* batch);

/* NOLINTEND(modernize-use-using,performance-enum-size,readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
