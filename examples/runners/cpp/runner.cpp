// Answers `dtypespec check --runner` with plain C++ operators and <cmath>. See docs/runners.md.
//
//   c++ -std=c++17 -O2 runner.cpp -o runner
//   dtypespec check --runner ./runner --op add

#include <algorithm>
#include <cmath>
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

struct Tensor {
  std::string dtype;
  Bits bits;
};

struct Request {
  std::string id, op, out;
  std::map<std::string, std::string> attrs;
  std::vector<Tensor> inputs;

  // Whether the attribute is absent or has this value.
  bool permits(const std::string& name, const std::string& value) const {
    const auto found = attrs.find(name);
    return found == attrs.end() || found->second == value;
  }
};

Request parse(const std::string& line) {
  Request request;
  std::istringstream words(line);
  words >> request.id >> request.op >> request.out;
  for (std::string word; words >> word;) {
    if (word == "|") {
      std::string shape;  // only a reduction needs it
      words >> request.inputs.emplace_back().dtype >> shape;
    } else if (request.inputs.empty()) {
      const auto equals = word.find('=');
      request.attrs[word.substr(0, equals)] = word.substr(equals + 1);
    } else {
      request.inputs.back().bits.push_back(std::stoull(word, nullptr, 16));
    }
  }
  return request;
}

// These two assume a little-endian host.
template <class T>
T from_bits(std::uint64_t bits) {
  T value;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

template <class T>
std::uint64_t to_bits(T value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof value);
  return bits;
}

// Calls `use` with a value of the C++ type that holds the dtype.
template <class Use>
std::optional<Bits> with_type(const std::string& dtype, Use use) {
  if (dtype == "bool") return use(bool{});
  if (dtype == "int8") return use(std::int8_t{});
  if (dtype == "uint8") return use(std::uint8_t{});
  if (dtype == "int32") return use(std::int32_t{});
  if (dtype == "int64") return use(std::int64_t{});
  if (dtype == "float32") return use(float{});
  if (dtype == "float64") return use(double{});
  return std::nullopt;
}

template <class T, class Kernel>
Bits each(const Request& request, Kernel kernel) {
  Bits out;
  const Bits& x = request.inputs.front().bits;
  const Bits& y = request.inputs.back().bits;
  for (std::size_t i = 0; i < x.size(); ++i) {
    if constexpr (std::is_invocable_v<Kernel, T>) {
      out.push_back(to_bits(kernel(from_bits<T>(x[i]))));
    } else {
      out.push_back(to_bits(kernel(from_bits<T>(x[i]), from_bits<T>(y[i]))));
    }
  }
  return out;
}

template <class T>
std::optional<Bits> cast(const Request& request) {
  return with_type(request.out, [&](auto target) -> std::optional<Bits> {
    using Out = decltype(target);
    const char* rounding = std::is_integral_v<Out> ? "toward_zero" : "nearest_even";
    if (!request.permits("rounding", rounding) || !request.permits("saturate", "false")) return std::nullopt;
    // C++ leaves float to integer undefined out of range, so a check shows what this machine does there.
    return each<T>(request, [](T x) { return static_cast<Out>(x); });
  });
}

template <class T>
std::optional<Bits> arithmetic(const Request& request) {
  const std::string& op = request.op;
  if (op == "add") return each<T>(request, [](T x, T y) { return x + y; });
  if (op == "subtract") return each<T>(request, [](T x, T y) { return x - y; });
  if (op == "multiply") return each<T>(request, [](T x, T y) { return x * y; });
  if (op == "divide") return each<T>(request, [](T x, T y) { return x / y; });
  if (op == "less") return each<T>(request, [](T x, T y) { return x < y; });
  if (op == "sqrt") return each<T>(request, [](T x) { return std::sqrt(x); });
  if (op == "isnan") return each<T>(request, [](T x) { return std::isnan(x); });
  // std::max drops a NaN in its second operand, and ignores the sign of zero. A check finds both.
  if (op == "maximum") return each<T>(request, [](T x, T y) { return std::max(x, y); });
  return std::nullopt;
}

std::optional<Bits> answer(const Request& request) {
  const std::string& dtype = request.inputs.front().dtype;
  if (request.inputs.back().dtype != dtype) return std::nullopt;
  return with_type(dtype, [&](auto source) -> std::optional<Bits> {
    using T = decltype(source);
    if (request.op == "cast") return cast<T>(request);
    if constexpr (std::is_floating_point_v<T>) return arithmetic<T>(request);
    return std::nullopt;
  });
}

}  // namespace

int main() {
  std::cout << "dtypespec-runner 1 name=cpp version=" << __cplusplus << std::endl;
  for (std::string line; std::getline(std::cin, line);) {
    const Request request = parse(line);
    if (const std::optional<Bits> out = answer(request)) {
      std::cout << request.id << " ok " << request.out << std::hex;
      for (const std::uint64_t bits : *out) std::cout << ' ' << bits;
    } else {
      std::cout << request.id << " unsupported";
    }
    std::cout << std::endl;  // flushes: dtypespec waits for each reply
  }
}
