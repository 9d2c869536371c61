#pragma once

#include "syntax/Unit.h"

namespace lambent::glsl {

enum class Access : std::uint8_t {
    Read,
    Write,  ///< Assigned to, whole or in part, or handed to a parameter that may be assigned to.
    Update, ///< Read and then written, as by += or ++.
};

/// What is done to the variable at each Name node, by the node's index.
std::vector<Access> findAccesses(const Unit& unit);

} // namespace lambent::glsl
