#pragma once

#include "analysis/Prober.h"
#include "support/Rendering.h"

namespace lambent::test {

/// Draws scenes that are given as the keys of a file, with a ball in front of the camera and no encoding.
class Passes : public Rendering {
protected:
    static constexpr QPoint middle{80, 60};

    /// Writes a fragment shader with one output, `o`, and the input `texCoord`.
    void fragment(const QString& name, const QByteArray& body, const QByteArray& declarations = {}) const;
    /// `keys` are JSON, with ' for ". The main shader is a quarter red unless they name another.
    Scene sceneOf(const QByteArray& keys);
    dvec3 levels(const QByteArray& keys, QPoint pixel = middle, double time = 0);
    /// The diagnostics, each with the line of its key.
    std::string problemsOf(const QByteArray& keys);

    /// Draws the scene, and calls `look` with what that has left.
    void inspect(const Scene& scene, const std::function<void(const FrameContext&)>& look, double time = 0);
    Probing probe(const Scene& scene, const ProbeRequest& request, double time = 0);
    /// The last value that the run gave that variable.
    static std::vector<double> valueOf(const lambent::Run& run, const QString& name);
};

} // namespace lambent::test
