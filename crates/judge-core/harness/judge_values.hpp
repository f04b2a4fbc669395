// Writes a value of C++ as the judge reads it. It keeps to C++11, which a course may ask for.
#pragma GCC system_header
#include <sstream>
#include <string>
#include <tuple>
#include <type_traits>

#include "judge_report.h"

namespace judge_values {

// Of the overloads that fit a type, the one with the highest rank is chosen.
template <int N> struct rank : rank<N - 1> {};
template <> struct rank<0> {};
template <class T> void show(const T &value);

template <class T> void items(const char *open, const T &all, const char *close) {
    const char *before = "";
    judge_put(open);
    for (const auto &item : all) judge_put(before), show(item), before = ", ";
    judge_put(close);
}

template <std::size_t At, class... T>
typename std::enable_if<At == sizeof...(T)>::type fields(const std::tuple<T...> &) {}
template <std::size_t At, class... T>
typename std::enable_if<(At < sizeof...(T))>::type fields(const std::tuple<T...> &all) {
    judge_put(At ? ", " : ""), show(std::get<At>(all)), fields<At + 1>(all);
}

template <class T, class U> using if_is = typename std::enable_if<std::is_same<T, U>::value>::type;
template <class T> if_is<T, bool> put(const T &value, rank<5>) { judge_put(value ? "true" : "false"); }
template <class T> if_is<T, char> put(const T &value, rank<5>) { judge_put_text(&value, 1); }
template <class T> if_is<T, float> put(const T &value, rank<5>) { judge_fprintf(judge_report(), "%.7g", value); }
template <class T>
typename std::enable_if<std::is_convertible<T, const char *>::value>::type put(const T &value, rank<5>) {
    judge_put_string(value);
}
template <class T> auto put(const T &value, rank<4>) -> if_is<typename T::traits_type::char_type, char> {
    judge_put_text(value.data(), value.size());
}
template <class T> auto put(const T &map, rank<4>) -> decltype(std::declval<typename T::mapped_type>(), void()) {
    const char *before = "";
    judge_put("{");
    for (const auto &entry : map) judge_put(before), show(entry.first), judge_put(": "), show(entry.second), before = ", ";
    judge_put("}");
}
template <class T> auto put(const T &set, rank<3>) -> decltype(std::declval<typename T::key_type>(), void()) {
    items("{", set, "}");
}
template <class T> auto put(const T &list, rank<2>) -> decltype(std::begin(list), void()) { items("[", list, "]"); }
template <class T> auto put(const T &value, rank<2>) -> decltype(value.has_value(), *value, void()) {
    if (value.has_value()) show(*value);
    else judge_put("null");
}
template <class A, class B> void put(const std::pair<A, B> &pair, rank<2>) {
    judge_put("("), show(pair.first), judge_put(", "), show(pair.second), judge_put(")");
}
template <class... T> void put(const std::tuple<T...> &all, rank<2>) { judge_put("("), fields<0>(all), judge_put(")"); }
template <class T> typename std::enable_if<std::is_pointer<T>::value>::type put(const T &pointer, rank<2>) {
    judge_put(pointer ? "a pointer" : "nullptr");
}
template <class T> auto put(const T &value, rank<1>) -> decltype(std::declval<std::ostream &>() << value, void()) {
    std::ostringstream text;
    text.precision(15);
    text << value;
    judge_put(text.str().c_str());
}
template <class T> typename std::enable_if<std::is_enum<T>::value>::type put(const T &value, rank<0>) {
    show(static_cast<long long>(value));
}

template <class T> void show(const T &value) { put(value, rank<5>()); }

}  // namespace judge_values

#define JUDGE_SHOW(x) judge_values::show(x)
