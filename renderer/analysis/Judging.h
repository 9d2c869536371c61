#pragma once

#include "analysis/Rubric.h"

namespace lambent {

struct Judgment {
    struct Case {
        QImage picture;
        QImage difference;
        double error = 0; ///< The mean difference from the target, in levels of 255.
        QString fault;    ///< Where and how it differs; empty if it does not.
    };

    std::vector<Case> cases; ///< None if the shaders gave no picture.
    /// Why they gave none, or what the lighting checks say of a wrong one.
    std::optional<Diagnostic> cause;

    bool passes() const { return !cases.empty() && !firstFailure(); }
    std::optional<size_t> firstFailure() const;
    /// The largest of the cases'.
    double error() const;
    /// What is wrong, in a sentence or two. It is empty if the work passes.
    QString problem() const;
};

/// Judges the shaders of `work`. Its scene does not count. `explains` runs the lighting checks after a failure.
Judgment judge(Renderer& renderer, const Rubric& rubric, const Snapshot& work, bool explains,
               const Slicing& slicing = {});

} // namespace lambent
