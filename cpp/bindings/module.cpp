#include "bindings.hpp"
#include "dudo/play/bot.hpp"
#include "dudo/support/error.hpp"
#include "dudo/support/simd.hpp"

namespace dudo::bindings {
namespace {

py::object error_type(const char* name) {
  return py::module_::import("dudo._base.errors").attr(name);
}

/// A message may quote a path or a file, whose bytes need not be UTF-8.
std::string message_of(const std::exception& error) {
  return py::bytes(error.what()).attr("decode")("utf-8", "backslashreplace").cast<std::string>();
}

void raise(const char* name, const std::exception& error) {
  py::set_error(error_type(name), message_of(error).c_str());
}

/// Keeps a Python bot's own exception as the cause.
void raise_bot_error(const BotError& error) {
  try {
    std::rethrow_if_nested(error);
  } catch (py::error_already_set& cause) {
    if (cause.matches(PyExc_Exception)) {
      const std::string message = message_of(error);
      const std::string without_traceback = message.substr(0, message.find("\n\nAt:\n"));
      py::raise_from(cause, error_type("BotError").ptr(), without_traceback.c_str());
    } else {
      cause.restore();  // Ctrl-C is not the bot's fault.
    }
    return;
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the message has it all.
  }
  raise("BotError", error);
}

void translate(std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param)
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const BotError& error) {
    raise_bot_error(error);
  } catch (const IllegalMoveError& error) {
    raise("IllegalMoveError", error);
  } catch (const TooLargeError& error) {
    raise("TooLargeError", error);
  } catch (const FileError& error) {
    raise("FileError", error);
  } catch (const InputError& error) {
    raise("InputError", error);
  }
}

}  // namespace

void bind_coach(py::module_& module);
void bind_multiway(py::module_& module);
void bind_profile(py::module_& module);
void bind_research(py::module_& module);
void bind_subgame(py::module_& module);

PYBIND11_MODULE(_core, module) {
  py::register_local_exception_translator(translate);
  module.def("available_threads", available_threads);
  module.def("physical_memory", physical_memory);
  module.def("instruction_set", [] { return to_string(instruction_set()); });
  module.def("supported_instruction_sets", supported_instruction_sets);
  module.def("use_instruction_set", use_instruction_set);
  bind_game(module);
  bind_infosets(module);
  bind_strategy(module);
  bind_subgame(module);
  bind_self_play(module);
  bind_lp(module);
  bind_cfr(module);
  bind_play(module);
  bind_match(module);
  bind_files(module);
  bind_env(module);
  bind_train(module);
  bind_audit(module);
  bind_profile(module);
  bind_coach(module);
  bind_multiway(module);
  bind_research(module);
}

}  // namespace dudo::bindings
