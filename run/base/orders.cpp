#include "run/base/orders.hpp"

namespace doline {

void give_order(const Communicator& communicator, const Message& order) {
  if (communicator.size > 1) communicator.exchange(order);
}

Message next_order(const Communicator& communicator) { return std::move(communicator.exchange({}).front()); }

void put_settings(Message& message, const Settings& settings) {
  for (const Setting& setting : settings) {
    const std::vector<std::string> texts = texts_of(setting.get());
    message.put(texts.size());
    for (const std::string& text : texts) message.put_list(text);
  }
}

void take_settings(Message& message, const Settings& settings) {
  Record values;
  for (const Setting& setting : settings) {
    std::vector<std::string> texts(message.take<std::size_t>());
    for (std::string& text : texts) text = message.take_list<std::string>();
    values.emplace_back(setting.name, std::move(texts));
  }
  // Not one by one as they arrive, since a preset would overwrite the settings that are declared before it.
  set_from(settings, values);
}

}  // namespace doline
