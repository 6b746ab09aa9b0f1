// Casts that meet the default profile on every machine, as GoogleTest tests.

#include <cmath>
#include <cstdint>
#include <limits>

#include <dtypespec/default/cast/float32.hpp>
#include <dtypespec/gtest.hpp>

#include "rounding.hpp"

namespace ds = dtypespec;

namespace {

bool to_bool(ds::Bits x) { return static_cast<bool>(ds::from_bits<float>(x)); }

std::int32_t to_int32(const ds::Call& call) {
  const float whole = round_as(call.suite.attribute("rounding"), ds::from_bits<float>(call.inputs[0]));
  if (std::isnan(whole)) return 0;
  if (whole >= 0x1p31f) return std::numeric_limits<std::int32_t>::max();
  if (whole <= -0x1p31f) return std::numeric_limits<std::int32_t>::min();
  return static_cast<std::int32_t>(whole);
}

const auto from_float32 = ds::select(ds::default_::cast::from_float32);

}  // namespace

DTYPESPEC_TEST(Plain, from_float32.to("bool"), to_bool);
DTYPESPEC_TEST(Saturating, from_float32.to("int32"), to_int32);
