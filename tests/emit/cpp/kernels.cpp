// Right and wrong kernels. Prints each verdict under the kernel's name.

#include <algorithm>
#include <cmath>
#include <iostream>

#include <dtypespec/check.hpp>
#include <dtypespec/default/argmax.hpp>
#include <dtypespec/default/cast.hpp>
#include <dtypespec/default/maximum.hpp>
#include <dtypespec/default/relu.hpp>

using namespace dtypespec;

template <class Kernel>
void report(const char* name, const Selection& suites, Kernel kernel) {
  const Verdict verdict = check(suites, kernel);
  std::cout << "== " << name << (verdict.ok() ? " ok\n" : " failed\n") << verdict << '\n';
}

float f32(Bits bits) { return from_bits<float>(bits); }
Bits relu(Bits x) { return f32(x) > 0 || std::isnan(f32(x)) ? x : 0; }

// Made by hand: no row of the default profile refuses or is undefined.
constexpr Op divide{"mine", "divide", false};
constexpr Suites divisions{{divide, {&dtypes::int8, &dtypes::int8}, dtypes::int8, {}, {
  {"all.plain", {0xfa, 0x02}, {0xfd}},
  {"all.by_zero", {0x01, 0x00}, {allow::refusal}},
  {"all.overflow", {0x80, 0xff}, {allow::undefined}},
}}};

int main() {
  const Selection to_bool = select(default_::cast::suites).from("float32").to("bool");
  report("right_cast", to_bool, [](Bits x) { return f32(x) != 0; });
  report("nan_is_false", to_bool, [](Bits x) { return f32(x) < 0 || f32(x) > 0; });
  report("misspelt", to_bool.from("flaot32"), [](Bits x) { return f32(x) != 0; });
  report("no_bool", to_bool, [](Bits x) { return f32(x) != 0 ? 255 : 0; });
  report("std_max", default_::maximum::suites, [](Bits x, Bits y) { return std::max(f32(x), f32(y)); });

  report("right_argmax", default_::argmax::suites, [](const Call& call) -> Result {
    if (call.suite.attribute("select_last_index") == "true") return unsupported;
    if (call.inputs.empty()) return refused;
    const auto below = [](Bits x, Bits y) {
      return !std::isnan(f32(x)) && (std::isnan(f32(y)) || f32(x) < f32(y));
    };
    return std::max_element(call.inputs.begin(), call.inputs.end(), below) - call.inputs.begin();
  });

  const auto blocked = [](auto body) {
    return [body](const Batch& batch) {
      std::vector<Bits> out = batch.inputs[0];
      for (std::size_t i = 0; i < out.size(); ++i) out[i] = i < out.size() / 16 * 16 ? body(out[i]) : relu(out[i]);
      return out;
    };
  };
  report("right_batch", default_::relu::suites, blocked(relu));
  report("wrong_body", default_::relu::suites, blocked([](Bits x) { return f32(x) > 0 ? x : 0; }));
  report("short_batch", default_::relu::suites, [](const Batch&) { return std::vector<Bits>(); });

  report("right_divide", divisions, [](Bits x, Bits y) -> Result {
    if (y == 0) return refused;
    if (x == 0x80) std::abort();
    return static_cast<std::int8_t>(from_bits<std::int8_t>(x) / from_bits<std::int8_t>(y));
  });
  report("never_refuses", divisions, [](Bits, Bits) { return Bits{0xfd}; });
  report("always_refuses", divisions, [](Bits, Bits) { return refused; });
}
