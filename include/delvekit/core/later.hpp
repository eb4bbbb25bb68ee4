// Keeps a costly type out of the files that include a template and do not use it.
#pragma once

namespace delvekit::detail {

template <class T, class Parameter>
struct Postponed {
  using type = T;
};

/// Just `T`. A compiler builds each type that a template names as soon as it reads it, unless the
/// name depends on one of the template's parameters.
template <class T, class Parameter>
using Later = typename Postponed<T, Parameter>::type;

}  // namespace delvekit::detail
