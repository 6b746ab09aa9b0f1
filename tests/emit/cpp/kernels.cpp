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
void report(const char* name, const Selection& suites, Kernel kernel, const Options& options = {}) {
  const Verdict verdict = check(suites, kernel, options);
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

  // `spoil` changes what a right relu wrote.
  const auto in_memory = [](auto spoil) {
    return [spoil](const Buffers& call) {
      float *x = call.input<float>(), *y = call.output<float>();
      for (std::size_t i = 0; i < call.size; ++i) y[i] = f32(relu(to_bits(x[i])));
      spoil(x, y, call.size);
    };
  };
  const auto loop = [&](const char* name, auto spoil) {
    Options options;
    options.in_place = true;
    report(name, default_::relu::suites, in_memory(spoil), options);
  };
  loop("right_buffers", [](float*, float*, std::size_t) {});
  loop("narrow_steps", [](float*, float* y, std::size_t n) { std::fill_n(y + n / 16 * 16, n & 12, 42.f); });
  loop("past_256", [](float*, float* y, std::size_t n) { std::fill(y + std::min<std::size_t>(n, 256), y + n, 42.f); });
  loop("past_threads", [](float*, float* y, std::size_t n) { std::fill(y + (n >> 20 ? n / 4 * 4 : n), y + n, 42.f); });
  loop("nan_in_a_step", [](float*, float* y, std::size_t n) {
    std::replace_if(y + n / 16 * 16, y + n / 16 * 16 + (n & 8), [](float v) { return std::isnan(v); }, 0.f);
  });
  loop("overwrites", [](float* x, float* y, std::size_t n) { std::copy_n(y, n, x); });
  loop("overruns", [](float*, float* y, std::size_t n) { std::fill_n(y + n, -n % 4, 0.f); });
  loop("no_tail", [](float* x, float* y, std::size_t n) { std::copy_n(x + n, -n % 4, y + n); });
  loop("aligned_alike", [](float* x, float* y, std::size_t) {
    *y = (reinterpret_cast<std::uintptr_t>(x) ^ reinterpret_cast<std::uintptr_t>(y)) % 16 ? 42 : *y;
  });
  loop("unaligned", [](float* x, float* y, std::size_t) { *y = reinterpret_cast<std::uintptr_t>(x) % 32 ? 42 : *y; });
  loop("not_in_place", [](float* x, float* y, std::size_t n) { std::fill_n(y, x == y ? n : 0, 0.f); });
  report("declines_nan", default_::relu::suites, [](Bits x) { return std::isnan(f32(x)) ? Result(unsupported) : relu(x); });
  report("short_index", select(default_::argmax::suites).with("select_last_index", "false"), [](const Call& call) -> Result {
    const auto below = [](Bits x, Bits y) { return !std::isnan(f32(x)) && (std::isnan(f32(y)) || f32(x) < f32(y)); };
    if (call.inputs.empty()) return refused;
    return (std::max_element(call.inputs.begin(), call.inputs.end(), below) - call.inputs.begin()) & 0xffff;
  });
  const auto is_nonzero = [](Bits x) { return f32(x) != 0; };
  report("right_attribute", to_bool.with("rounding", "up"), is_nonzero);
  report("misspelt_name", to_bool.with("rouding", "up"), is_nonzero);
  report("misspelt_value", to_bool.with("rounding", "upp"), is_nonzero);

  report("right_divide", divisions, [](Bits x, Bits y) -> Result {
    if (y == 0) return refused;
    if (x == 0x80) std::abort();
    return static_cast<std::int8_t>(from_bits<std::int8_t>(x) / from_bits<std::int8_t>(y));
  });
  report("never_refuses", divisions, [](Bits, Bits) { return Bits{0xfd}; });
  report("always_refuses", divisions, [](Bits, Bits) { return refused; });
}
