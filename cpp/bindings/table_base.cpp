// The base class of Python's `Table`. A search calls these methods at every node, where pybind11's
// dispatch and its register of instances would cost several times the move. So they use Python's
// own C API, and hand any call that is not of the plainest kind to a method that checks it.

#include "table_in_play.hpp"
#include "wide_index.hpp"

// After Python.h, which it needs.
#include <structmember.h>

namespace dudo::bindings {
namespace {

struct TableObject {
  PyObject head;
  TableInPlay* in_play;  ///< Owned, and null until `_start`.
};

TableInPlay*& slot_of(PyObject* self) { return reinterpret_cast<TableObject*>(self)->in_play; }

TableInPlay& in_play(PyObject* self) {
  if (slot_of(self) == nullptr) throw py::type_error("this Table's __init__ has not been called");
  return *slot_of(self);
}

/// Gives C the result of `work`, or null with an error set. Illegal moves never come this way.
template <class Work>
PyObject* guarded(Work work) noexcept {
  try {
    return as_object(work()).release().ptr();
  } catch (py::error_already_set& error) {
    error.restore();
  } catch (const py::builtin_exception& error) {
    error.set_error();
  } catch (const std::bad_alloc&) {
    PyErr_NoMemory();
  } catch (const std::exception& error) {
    py::set_error(PyExc_RuntimeError, error.what());
  }
  return nullptr;
}

template <auto kRead, class Unused>
PyObject* read_table(PyObject* self, Unused* /*unused*/) {
  return guarded([&] { return (in_play(self).*kRead)(); });
}

struct Arguments {
  PyObject* const* values;
  Py_ssize_t count;
  PyObject* keywords;

  [[nodiscard]] bool are_just(Py_ssize_t wanted) const {
    return count == wanted && keywords == nullptr;
  }
  [[nodiscard]] py::object pass_to(const py::object& method) const {
    return owned(PyObject_Vectorcall(method.ptr(), values, count, keywords));
  }
};

template <py::object (*kMethod)(py::handle, Arguments)>
PyCFunction with_arguments() {
  const auto call = [](PyObject* self, PyObject* const* values, Py_ssize_t count, PyObject* names) {
    return guarded([&] { return kMethod(self, {values, count, names}); });
  };
  // Python's table of methods has one type for all. The step through void(*)() says that we know.
  return reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(+call));
}

py::object apply_move(py::handle self, Arguments given) {
  TableInPlay& table = in_play(self.ptr());
  const auto action = given.are_just(1) ? table.recognise(given.values[0]) : std::nullopt;
  return action ? table.apply(*action, table.player()) : given.pass_to(self.attr("_checked_apply"));
}

py::object key_of(py::handle self, Arguments given) {
  if (!given.are_just(0)) return given.pass_to(self.attr("_checked_infoset_key"));
  const TableInPlay& table = in_play(self.ptr());
  return py::str(table.infoset_key(table.player()));
}

PyObject* index_of(PyObject* self, PyObject* /*unused*/) {
  return guarded([&] {
    const GameTable& play = in_play(self).play();
    if (play.has_index()) return as_integer(play.infoset_index());
    return py::object(py::handle(self).attr("_checked_infoset_index")());
  });
}

/// Gives `twin` what `self` holds in the `__slots__` of its classes.
void share_slots(PyObject* self, PyObject* twin) {
  for (PyTypeObject* type = Py_TYPE(self); type != nullptr; type = type->tp_base) {
    for (PyMemberDef* slot = type->tp_members; slot != nullptr && slot->name != nullptr; ++slot) {
      if (slot->type != T_OBJECT_EX) continue;
      const auto held_by = [&](PyObject* object) -> PyObject*& {
        return *reinterpret_cast<PyObject**>(reinterpret_cast<char*>(object) + slot->offset);
      };
      held_by(twin) = Py_XNewRef(held_by(self));
    }
  }
}

/// The attributes are shared, but for `notes`, the only one that changes in place.
PyObject* copy_table(PyObject* self, PyObject* /*unused*/) {
  static PyObject* const notes_name = PyUnicode_InternFromString("notes");
  return guarded([&] {
    py::object twin = owned(Py_TYPE(self)->tp_alloc(Py_TYPE(self), 0));
    share_slots(self, twin.ptr());
    const py::object own = owned(PyObject_GenericGetDict(self, nullptr));
    const py::object attributes = owned(PyDict_Copy(own.ptr()));
    const py::object notes = py::getattr(self, notes_name);
    const py::object its_notes = owned(PyDict_Copy(py::dict(notes).ptr()));
    if (PyDict_SetItem(attributes.ptr(), notes_name, its_notes.ptr()) != 0 ||
        PyObject_GenericSetDict(twin.ptr(), attributes.ptr(), nullptr) != 0) {
      throw py::error_already_set();
    }
    slot_of(twin.ptr()) = new TableInPlay(in_play(self));
    return twin;
  });
}

void start_play(PyObject* self, TableInPlay fresh) {
  if (TableInPlay*& slot = slot_of(self); slot == nullptr) {
    slot = new TableInPlay(std::move(fresh));
  } else {
    *slot = std::move(fresh);  // In place, as `_table` may have lent it out.
  }
}

void free_table(PyObject* self) {
  PyTypeObject* type = Py_TYPE(self);
  delete slot_of(self);
  type->tp_free(self);
  Py_DECREF(type);
}

py::object make_table_type() {
  constexpr int kWithArguments = METH_FASTCALL | METH_KEYWORDS;
  static std::array<PyMethodDef, 7> methods{{
      {"legal_actions", read_table<&TableInPlay::legal_actions, PyObject>, METH_NOARGS,
       "legal_actions($self)\n--\n\n"
       "The claims in rising order, then \"dudo\", then \"calza\"."},
      {"legal_action_ids", read_table<&TableInPlay::legal_action_ids, PyObject>, METH_NOARGS,
       "legal_action_ids($self)\n--\n\n"
       "The ids of `legal_actions`, in the same order."},
      {"infoset_key", with_arguments<key_of>(), kWithArguments,
       "infoset_key($self, seat=None)\n--\n\n"
       "Short text that two positions of a game share exactly when their views are equal."},
      {"infoset_index", index_of, METH_NOARGS,
       "infoset_index($self)\n--\n\n"
       "What `game.infoset_index` gives for the player to move, at a table of a `Round`."},
      {"apply", with_arguments<apply_move>(), kWithArguments,
       "apply($self, action, *, seat=None)\n--\n\n"
       "Make a move, or the move with this id, for `player`. A call returns the round's result.\n\n"
       "In a match, the next round has then been rolled. Under `calza_anyone`, another `seat` may\n"
       "call calza."},
      {"copy", copy_table, METH_NOARGS,
       "copy($self)\n--\n\n"
       "An independent table in the same position, with the same dice to come."},
      {},
  }};
  static std::array<PyGetSetDef, 5> properties{{
      {"player", read_table<&TableInPlay::player, void>, nullptr,
       "The seat to move; once the match is won, the winner's.", nullptr},
      {"over", read_table<&TableInPlay::over, void>, nullptr, "Whether play has ended.", nullptr},
      {"results", read_table<&TableInPlay::results, void>, nullptr, "The finished rounds.",
       nullptr},
      {"payoffs", read_table<&TableInPlay::payoffs, void>, nullptr,
       "+1 for the winner and -1/(n-1) for the others, or what a lone round pays; 0 till then.",
       nullptr},
      {},
  }};
  std::array<PyType_Slot, 4> slots{{{Py_tp_dealloc, reinterpret_cast<void*>(free_table)},
                                    {Py_tp_methods, methods.data()},
                                    {Py_tp_getset, properties.data()},
                                    {}}};
  PyType_Spec spec{"dudo._core.TableBase", sizeof(TableObject), 0,
                   Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots.data()};
  return owned(PyType_FromSpec(&spec));
}

}  // namespace

void bind_table_base(py::module_& module) {
  const py::object type = make_table_type();
  module.attr("TableBase") = type;
  // What is seldom called can afford pybind11.
  const auto def = [&](const char* name, auto method, auto... extra) {
    type.attr(name) = py::cpp_function(method, py::name(name), py::is_method(type), extra...);
  };
  const auto own = [type = py::handle(type)](py::handle self) {
    if (!py::isinstance(self, type)) throw py::type_error("this needs a Table");
    return self.ptr();
  };
  def("_start", [own](py::handle self, const std::shared_ptr<TableGame>& game, const Table& table) {
    start_play(own(self), {game, table});
  });
  def("_start_from_seed",
      [own](py::handle self, const std::shared_ptr<TableGame>& game, std::uint64_t seed) {
        start_play(own(self), {game, Table(game->match, Random(seed, 0))});
      });
  def(
      "_table", [own](py::handle self) -> Table& { return in_play(own(self)).table(); },
      py::return_value_policy::reference_internal);
  def("_apply", [own](py::handle self, Action action, std::optional<Seat> seat) {
    TableInPlay& table = in_play(own(self));
    return table.apply(action, seat.value_or(table.player()));
  });
  def("_resample", [own](py::handle self, Seat seat, std::uint64_t seed) {
    TableInPlay& table = in_play(own(self));
    return table.play().resample(checked_seat(seat, table.table().match()), seed);
  });
  // It raises the error of a table that has no index.
  def("_checked_infoset_index",
      [own](py::handle self) { return as_integer(in_play(own(self)).play().infoset_index()); });
  def("_infoset_key", [own](py::handle self, Seat seat) {
    TableInPlay& table = in_play(own(self));
    return table.infoset_key(checked_seat(seat, table.table().match()));
  });
}

}  // namespace dudo::bindings
