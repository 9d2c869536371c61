#pragma once

#include "linking/ProgramSource.h"

namespace lambent::binding {

/// A binding that has just been worked out, and that later edits should leave as it is.
struct Finding {
    Binding binding;
    bool replaces = false; ///< The one that was kept under its key no longer fits the input's type.
};

using Findings = std::map<QString, Finding>;

/// Gives every input a binding: the one in `kept`, or else an inferred one. An input that has one of `values`
/// is a control, unless the user chose otherwise. Makes the controls, and connects the fragment shader.
Findings bind(glsl::ProgramSource& program, const Bindings& kept, const UniformValues& values);

/// A warning for each input that is read, not understood, and not set by the user.
Diagnostics findUnbound(const glsl::ProgramSource& program, const UniformValues& values,
                        const QSet<QString>& pictures);

} // namespace lambent::binding
