#include "dudo/play/registry.hpp"
#include "objects.hpp"

using namespace dudo;
using namespace dudo::capi;

namespace {

/// More than any bot has.
constexpr int kMostSettings = 100;

ActionMix mix_of(const dudo_bot* bot, const dudo_table* table) {
  checked(table).play.check_in_play();
  const Table& state = table->play.table();
  return checked_probabilities(*checked(bot).bot, state.view(state.player()));
}

}  // namespace

const char* dudo_bot_name(int index) { return name_at(index, bot_types, &BotType::name); }

dudo_status dudo_bot_new(const char* name, const dudo_setting* settings, int num_settings,
                         const char* file, dudo_bot** bot) {
  return hand_over(bot, [&] {
    BotSettings values;
    for (const dudo_setting& setting : input("settings", settings, num_settings, kMostSettings)) {
      values.insert_or_assign(std::string(text("a setting's name", setting.name)), setting.value);
    }
    find_shipped_data();
    const std::string_view type = text("name", name);
    return dudo_bot{.bot = file == nullptr ? make_bot(type, values)
                                           : make_bot(type, values, path_of("file", file))};
  });
}

void dudo_bot_free(dudo_bot* bot) { destroy(bot); }

dudo_status dudo_bot_probabilities(const dudo_bot* bot, const dudo_table* table,
                                   double* probabilities, int size) {
  return guarded([&] { checked(table).game.write(mix_of(bot, table), probabilities, size); });
}

dudo_status dudo_bot_choose(const dudo_bot* bot, dudo_table* table, int* action) {
  return guarded([&] {
    int& chosen = required(action, "action");
    const ActionMix mix = mix_of(bot, table);
    chosen = table->game.id(sample(mix, table->choices));
  });
}
