// Answers `dtypespec check --runner` with the conversions of CUDA's headers, compiled for the host.
// It needs no GPU and no nvcc. See docs/back-ends.md.
//
//   c++ -std=c++17 -isystem CUDA_INCLUDE_FOLDER runner.cpp -o cuda-runner
//   dtypespec check --runner ./cuda-runner
//
// A request with no attributes gets a constructor or a conversion operator. One with attributes gets the
// function that takes them, where there is one.

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>
#include <cuda_runtime_api.h>

#include <cstdint>
#include <cstring>
#include <iostream>
#include <map>
#include <optional>
#include <sstream>
#include <string>
#include <type_traits>
#include <vector>

namespace {

using Bits = std::vector<std::uint64_t>;
using Reply = std::optional<Bits>;  // empty for "unsupported"

struct Request {
  std::string id, op, out, dtype;
  std::map<std::string, std::string> attrs;
  Bits bits;
};

// Reads up to the end of the first input, which is all that a cast has.
Request parse(const std::string& line) {
  Request request;
  std::istringstream words(line);
  words >> request.id >> request.op >> request.out;
  for (std::string word; words >> word && word != "|";) {
    const auto equals = word.find('=');
    request.attrs[word.substr(0, equals)] = word.substr(equals + 1);
  }
  std::string shape;
  words >> request.dtype >> shape >> std::hex;
  for (std::uint64_t bits; words >> bits;) request.bits.push_back(bits);
  return request;
}

template <class T, class... Others>
constexpr bool is_any = (std::is_same_v<T, Others> || ...);
template <class T>
constexpr bool is_half = is_any<T, __half, __nv_bfloat16>;
template <class T>
constexpr bool is_small =
    is_any<T, __nv_fp8_e4m3, __nv_fp8_e5m2, __nv_fp8_e8m0, __nv_fp6_e2m3, __nv_fp6_e3m2, __nv_fp4_e2m1>;
template <class T>
constexpr bool is_float = is_half<T> || std::is_floating_point_v<T>;

// No constructor takes a type of one byte, and C++'s own conversions are not CUDA's.
template <class From, class To>
constexpr bool is_offered = !std::is_same_v<From, To> &&
                            (is_half<To> || is_small<To> ? sizeof(From) > 1 || (is_small<From> && is_half<To>)
                                                         : is_half<From> || is_small<From>);

// Calls `use` with a value of the C++ type that holds the dtype.
template <class Use>
Reply with_type(const std::string& dtype, Use use) {
  if (dtype == "bool") return use(bool{});
  if (dtype == "int8") return use(std::int8_t{});
  if (dtype == "int16") return use(short{});
  if (dtype == "int32") return use(int{});
  if (dtype == "int64") return use(0LL);
  if (dtype == "uint8") return use(std::uint8_t{});
  if (dtype == "uint16") return use(std::uint16_t{});
  if (dtype == "uint32") return use(0U);
  if (dtype == "uint64") return use(0ULL);
  if (dtype == "float64") return use(double{});
  if (dtype == "float32") return use(float{});
  if (dtype == "float16") return use(__half{});
  if (dtype == "bfloat16") return use(__nv_bfloat16{});
  if (dtype == "float8_e4m3fn") return use(__nv_fp8_e4m3{});
  if (dtype == "float8_e5m2") return use(__nv_fp8_e5m2{});
  if (dtype == "float8_e8m0fnu") return use(__nv_fp8_e8m0{});
  if (dtype == "float6_e2m3fn") return use(__nv_fp6_e2m3{});
  if (dtype == "float6_e3m2fn") return use(__nv_fp6_e3m2{});
  if (dtype == "float4_e2m1fn") return use(__nv_fp4_e2m1{});
  return std::nullopt;
}

// This assumes a little-endian host.
template <class From, class Convert>
Bits each(const Request& request, Convert convert) {
  Bits out(request.bits.size());
  for (std::size_t i = 0; i < out.size(); ++i) {
    From x;
    std::memcpy(static_cast<void*>(&x), &request.bits[i], sizeof x);
    const auto y = convert(x);
    std::memcpy(&out[i], &y, sizeof y);
  }
  return out;
}

// The headers give each source type a function of its own name, so these gather them.
template <class... Functions>
struct Overloads : Functions... {
  using Functions::operator()...;
};
template <class... Functions>
Overloads(Functions...) -> Overloads<Functions...>;

#define FROM_ANY_FLOAT(format, ...)                                                      \
  Overloads {                                                                            \
    [=](double x) { return __nv_cvt_double_to_##format(x, __VA_ARGS__); },               \
    [=](float x) { return __nv_cvt_float_to_##format(x, __VA_ARGS__); },                 \
    [=](__half x) { return __nv_cvt_halfraw_to_##format(x, __VA_ARGS__); },              \
    [=](__nv_bfloat16 x) { return __nv_cvt_bfloat16raw_to_##format(x, __VA_ARGS__); },   \
  }

#define IN_ANY_MODE(Type, function)                           \
  [=](Type x) {                                               \
    return mode == cudaRoundNearest  ? function##_rn(x)       \
           : mode == cudaRoundZero   ? function##_rz(x)       \
           : mode == cudaRoundPosInf ? function##_ru(x)       \
                                     : function##_rd(x);      \
  }

// The functions that take a choice of saturation or rounding.
template <class From, class To>
Reply with_function(const Request& request, bool saturate, cudaRoundMode mode) {
  [[maybe_unused]] const __nv_saturation_t limit = saturate ? __NV_SATFINITE : __NV_NOSAT;
  [[maybe_unused]] const bool is_nearest_or_zero = mode == cudaRoundNearest || mode == cudaRoundZero;
  if constexpr (is_any<To, __nv_fp8_e4m3, __nv_fp8_e5m2> && is_float<From>) {
    constexpr auto kind = std::is_same_v<To, __nv_fp8_e4m3> ? __NV_E4M3 : __NV_E5M2;
    if (mode == cudaRoundNearest) return each<From>(request, FROM_ANY_FLOAT(fp8, limit, kind));
  } else if constexpr (is_any<To, __nv_fp6_e2m3, __nv_fp6_e3m2> && is_float<From>) {
    constexpr auto kind = std::is_same_v<To, __nv_fp6_e2m3> ? __NV_E2M3 : __NV_E3M2;
    if (saturate && is_nearest_or_zero) return each<From>(request, FROM_ANY_FLOAT(fp6, kind, mode));
  } else if constexpr (std::is_same_v<To, __nv_fp4_e2m1> && is_float<From>) {
    if (saturate && is_nearest_or_zero) return each<From>(request, FROM_ANY_FLOAT(fp4, __NV_E2M1, mode));
  } else if constexpr (std::is_same_v<To, __nv_fp8_e8m0> && is_any<From, double, float, __nv_bfloat16>) {
    const Overloads convert{
        [=](double x) { return __nv_cvt_double_to_e8m0(x, limit, mode); },
        [=](float x) { return __nv_cvt_float_to_e8m0(x, limit, mode); },
        [=](__nv_bfloat16 x) { return __nv_cvt_bfloat16raw_to_e8m0(x, limit, mode); },
    };
    if (mode == cudaRoundZero || mode == cudaRoundPosInf) return each<From>(request, convert);
  } else if constexpr (std::is_same_v<To, __half> && (std::is_same_v<From, float> || std::is_integral_v<From>)) {
    const Overloads convert{
        IN_ANY_MODE(float, __float2half),
        IN_ANY_MODE(short, __short2half),
        IN_ANY_MODE(int, __int2half),
        IN_ANY_MODE(long long, __ll2half),
        IN_ANY_MODE(unsigned short, __ushort2half),
        IN_ANY_MODE(unsigned, __uint2half),
        IN_ANY_MODE(unsigned long long, __ull2half),
    };
    if (!saturate) return each<From>(request, convert);
  } else if constexpr (std::is_same_v<To, __nv_bfloat16> && std::is_same_v<From, float>) {
    if (!saturate) return each<From>(request, IN_ANY_MODE(float, __float2bfloat16));
  }
  return std::nullopt;
}

template <class From, class To>
Reply cast(const Request& request) {
  // What the constructor or the conversion operator does.
  constexpr bool own_saturate = is_small<To>;
  constexpr cudaRoundMode own_mode = std::is_same_v<To, __nv_fp8_e8m0> ? cudaRoundPosInf
                                     : std::is_integral_v<To>          ? cudaRoundZero
                                                                       : cudaRoundNearest;
  static const std::map<std::string, cudaRoundMode> modes{{"nearest_even", cudaRoundNearest},
                                                          {"toward_zero", cudaRoundZero},
                                                          {"up", cudaRoundPosInf},
                                                          {"down", cudaRoundMinInf}};
  bool saturate = own_saturate;
  cudaRoundMode mode = own_mode;
  for (const auto& [name, value] : request.attrs) {
    if (name == "saturate") saturate = value == "true";
    if (name == "rounding") {
      if (!modes.count(value)) return std::nullopt;
      mode = modes.at(value);
    }
  }
  if (!request.attrs.empty()) {
    if (Reply out = with_function<From, To>(request, saturate, mode)) return out;
  }
  if (saturate != own_saturate || mode != own_mode) return std::nullopt;
  return each<From>(request, [](From x) { return static_cast<To>(x); });
}

Reply answer(const Request& request) {
  if (request.op != "cast") return std::nullopt;
  return with_type(request.dtype, [&](auto from) {
    return with_type(request.out, [&](auto to) -> Reply {
      using From = decltype(from);
      using To = decltype(to);
      if constexpr (is_offered<From, To>) return cast<From, To>(request);
      return std::nullopt;
    });
  });
}

}  // namespace

int main() {
  std::cout << "dtypespec-runner 1 name=cuda version=" << CUDART_VERSION / 1000 << '.'
            << CUDART_VERSION % 1000 / 10 << std::endl;
  for (std::string line; std::getline(std::cin, line);) {
    const Request request = parse(line);
    if (const Reply out = answer(request)) {
      std::cout << request.id << " ok " << request.out << std::hex;
      for (const std::uint64_t bits : *out) std::cout << ' ' << bits;
    } else {
      std::cout << request.id << " unsupported";
    }
    std::cout << std::endl;  // flushes: dtypespec waits for each reply
  }
}
