// Checks static_cast against the default profile, in which float to integer saturates and NaN gives 0.
// AArch64's instruction does the same. x86's gives INT32_MIN for all that is out of range, and fails.

#include <cstdint>
#include <iostream>

#include <dtypespec/check.hpp>
#include <dtypespec/default/cast/float32.hpp>

#include "rounding.hpp"

namespace ds = dtypespec;

template <class Kernel>
bool check_cast(const char* to, Kernel kernel) {
  const ds::Verdict verdict = ds::check(ds::select(ds::default_::cast::from_float32).to(to), kernel);
  std::cout << (verdict.ok() ? "ok" : "FAIL") << " float32 to " << to << '\n' << verdict << "\n\n";
  return verdict.ok();
}

int main() {
  bool ok = check_cast("bool", [](ds::Bits x) { return static_cast<bool>(ds::from_bits<float>(x)); });
  ok &= check_cast("int32", [](const ds::Call& call) {
    // Out of range this is undefined in C++. `volatile` leaves the answer to the processor, not the optimiser.
    volatile float whole = round_as(call.suite.attribute("rounding"), ds::from_bits<float>(call.inputs[0]));
    return static_cast<std::int32_t>(whole);
  });
  return ok ? 0 : 1;
}
