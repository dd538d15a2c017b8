#include "io/base/json.hpp"

#include <bit>
#include <cmath>

#include "tests/support/testing.hpp"

namespace doline {

TEST(Json, ValuesComeBackWithTheirTypesAndAllTheirBits) {
  Record record{
      {"whole", 3.0}, {"large", 1e21}, {"negative", std::int64_t{-7}}, {"a \"key\"", std::string("\\\n\u00e9")}};
  Dice dice(1);
  while (record.size() < 500) {
    const auto number = std::bit_cast<double>(dice.bits());
    if (std::isfinite(number)) record.emplace_back(std::to_string(record.size()), number);
  }
  EXPECT_TRUE(record_from_json(to_json(record)) == record);
  EXPECT_EQ(to_json({{"a", std::nan("")}, {"b", 0.1}, {"c", 2.0}}), R"({"a": null, "b": 0.1, "c": 2.0})");
}

}  // namespace doline
