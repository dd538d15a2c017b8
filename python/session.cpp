#include "python/session.hpp"

#include <algorithm>

#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/devices.hpp"
#include "kernels/random/streams.hpp"
#include "python/crossing.hpp"
#include "run/across/resume.hpp"
#include "run/base/machine_settings.hpp"
#include "settings/layers.hpp"

namespace doline::python {
namespace {

Given apply_keywords(const Settings& settings, const Keywords& keywords) {
  const std::vector<std::string> names = names_of(settings);
  Layer written;
  for (const auto& [name, values] : keywords) {
    const Setting* setting = find_setting(settings, name);
    if (setting == nullptr)
      refuse("there is no setting {}; {}", in_quotes(name), suggestion(name, names, "use " + one_of(names)));
    if (values.empty()) refuse("{}: the list is empty", name);
    written[name] = {name, values_of_list(*setting, values)};
  }
  return apply_layers(settings, {written});
}

/// How Python spells a setting in a message: `min_fill=3`.
std::string as_keyword(std::string_view name, std::string_view value) {
  if (value.empty()) return std::string(name);
  if (value == "true") return fmt::format("{}=True", name);
  const bool number = value.find_first_not_of("0123456789") == std::string_view::npos;
  return number ? fmt::format("{}={}", name, value) : fmt::format("{}='{}'", name, value);
}

void set_error(const char* name, const std::string& marked) {
  const nb::object message = nb::steal(PyUnicode_DecodeFSDefault(spelled(marked, as_keyword).c_str()));
  PyErr_SetObject(nb::module_::import_("doline._errors").attr(name).ptr(), message.ptr());
}

}  // namespace

Session::Session(const Settings& settings, const Keywords& keywords, const std::string& resumed, TakesDevice takes) {
  ResumeRequest changes;
  Settings machine = machine_settings(threads_, isa_);
  if (takes == TakesDevice::yes || !resumed.empty()) machine.push_back(device_setting(device_));
  given_ = apply_keywords((resumed.empty() ? settings : changes.settings()) + machine, keywords);
  if (takes == TakesDevice::no) require_cpu(device_, resumed);
  device_ = resolved(device_);
  if (!resumed.empty()) resumption_ = changes.restore_run(resumed, settings);
}

void Session::call_back(const std::function<void()>& callback) {
  const nb::gil_scoped_acquire gil;
  if (failed_) return;
  try {
    callback();
  } catch (const nb::python_error&) {
    // Another thread's may have failed while this one ran.
    if (!failed_.exchange(true)) raised_ = std::current_exception();
  }
}

bool Session::cancelled() {
  // Taking the GIL from a busy thread means waiting for it, so this is done seldom.
  if (const auto now = std::chrono::steady_clock::now(); now >= next_check_) {
    next_check_ = now + std::chrono::milliseconds(100);
    call_back([] {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
    });
  }
  return failed_;
}

void Session::keep_state(RunOptions& run, const std::string& kind) {
  if (!run.checkpoint.empty()) return;
  kind_ = kind;
  run.automatic = {.stem = fmt::format("doline-{}-{:x}", kind, fresh_seed()),
                   .temporary = true,
                   .periodic = false,
                   .announce = [this](const Path& folder, AutomaticFolder::Need /*need*/) { saved_in_ = folder; }};
}

void Session::run(const std::function<void(const Context&)>& work) {
  const auto attach_state = [&](const nb::python_error& error) {
    if (saved_in_.empty()) return;
    const nb::object folder = nb::steal(PyUnicode_DecodeFSDefault(saved_in_.c_str()));
    nb::module_::import_("doline._unfinished").attr("attach_state")(error.value(), kind_, folder);
  };
  try {
    run_released(work);
  } catch (const nb::python_error& error) {
    attach_state(error);
    throw;
  } catch (const Error& failure) {
    if (saved_in_.empty()) throw;
    set_error(dynamic_cast<const InputError*>(&failure) != nullptr ? "InputError" : "Error", failure.marked());
    const nb::python_error error;
    attach_state(error);
    throw nb::python_error(error);
  }
}

void Session::run_released(const std::function<void(const Context&)>& work) {
  const auto warn = [this](const std::string& message) {
    call_back([&] {
      if (PyErr_WarnFormat(PyExc_UserWarning, 2, "%s", message.c_str()) != 0) throw nb::python_error();
    });
  };
  try {
    const nb::gil_scoped_release released;
    with_threads(threads_, [&] {
      const Context context{.isa = isa_,
                            .cancelled = [this] { return cancelled(); },
                            .warning = warn,
                            .spelling = as_keyword,
                            .device = device_};
      const Interruptible scope(context);
      work(context);
    });
  } catch (const Interrupted&) {
    if (!raised_) throw;
  } catch (const Stopped&) {
    if (!raised_) throw;
  }
  if (raised_) std::rethrow_exception(raised_);
}

void translate_errors() {
  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
    try {
      std::rethrow_exception(thrown);
    } catch (const Stopped& error) {
      set_error("OutOfTime", error.marked());
    } catch (const InputError& error) {
      set_error("InputError", error.marked());
    } catch (const Error& error) {
      set_error("Error", error.marked());
    } catch (const std::filesystem::filesystem_error& error) {
      set_error("Error", error.what());
    }
  });
}

}  // namespace doline::python
