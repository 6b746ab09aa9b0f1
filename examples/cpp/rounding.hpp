#pragma once

#include <cmath>
#include <string_view>

// Rounds to a whole number as a suite's `rounding` attribute asks. A cast that is given none truncates.
inline float round_as(std::string_view rounding, float x) {
  if (rounding == "nearest_even") return std::nearbyint(x);
  if (rounding == "nearest_away") return std::round(x);
  if (rounding == "up") return std::ceil(x);
  if (rounding == "down") return std::floor(x);
  return std::trunc(x);
}
