#pragma once

#include "viewport/Questions.h"

namespace lambent {

/// Answers the questions about a picture that has just been drawn. It lives on the renderer's thread, and keeps
/// the instrumented programs for as long as they are asked for.
class Examiner {
public:
    struct Picture {
        const Build& build;
        const Snapshot& snapshot;
        View view;
        const Canvas& canvas;
        Pace pace;
        Feedback& feedback;
    };

    /// Both must outlive this.
    Examiner(Renderer& renderer, const Slicing& slicing) : m_renderer(renderer), m_slicing(slicing) {}

    Answers answer(const Questions& questions, const Picture& picture);
    void forget() { m_kept = {}; }

private:
    /// Keeps the probe on its point of the surface while the camera moves.
    struct Anchor {
        glm::vec3 position{0};
        Camera camera;
        QSize size;
    };
    struct Pinned {
        Build build;
        Pace pace;
        Feedback feedback;
        Canvas canvas;
    };
    struct Kept {
        Questions questions;
        SharedSource source;
        std::optional<TracedBuild> traced;
        std::optional<ShownVariable> variable;
        std::optional<Anchor> anchor;
        std::unique_ptr<Pinned> pinned;
    };

    void probe(QPointF clicked, bool isNew, const Picture& picture, Answers& answers);
    void showVariable(const VariableChoice& choice, const Picture& picture, Answers& answers);
    void compare(const Questions& questions, const Picture& picture, Answers& answers);
    QImage measure(const Build& build, const Picture& picture);

    Renderer& m_renderer;
    const Slicing& m_slicing;
    Kept m_kept;
};

} // namespace lambent
