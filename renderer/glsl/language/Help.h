#pragma once

#include "language/Referent.h"

namespace lambent::language {

struct Description {
    QString declaration;
    QString comment;
    /// Where each of a function's parameters is in `declaration`, as a start and a length.
    std::vector<std::pair<int, int>> parameters;
};

Description describe(const Referent& referent);

/// Describes the name at that place. A built-in function has a description for each overload. None if it means
/// nothing.
std::vector<Description> describeAt(CodeModel& model, const Location& place);

/// The call whose brackets the place is in.
struct CallHelp {
    std::vector<Description> forms; ///< None outside a call.
    size_t argument = 0;
    int line = 0; ///< The line that has the function's name.
    int column = 0;
};

CallHelp helpWithCall(CodeModel& model, const Location& place);

} // namespace lambent::language
