#pragma once

#include "preview/Questions.h"

namespace lambent {

/// Answers the questions about a picture that has just been drawn. It lives on the renderer's thread, and keeps
/// the instrumented programs for as long as they are asked for.
class FrameInspector {
public:
    struct Picture {
        const Build& build;
        const Snapshot& snapshot;
        View view;
        const Canvas& canvas;
        Pace pace;
        TargetHistory& history;
    };

    /// `renderer` must outlive this.
    FrameInspector(Renderer& renderer, Slicing slicing) : m_renderer(renderer), m_slicing(std::move(slicing))
    {
        m_slicing.catchUp = m_slicing.pause; // If time that runs on could interrupt, A would never catch up.
    }

    Answers answer(const Questions& questions, const Picture& picture);
    void forget() { m_kept = {}; }

private:
    /// Keeps the probe on its point of the surface while the camera moves.
    struct Anchor {
        glm::vec3 position{0};
        Camera camera;
        QSize size;
        QPointF point; ///< Where it shows with those two.
    };
    struct Pinned {
        Build build;
        Pace pace;
        TargetHistory history;
        Canvas canvas;
    };
    struct Kept {
        Questions questions;
        std::vector<SharedSource> sources;
        std::unique_ptr<Prober> prober;
        std::optional<ShownVariable> variable;
        std::optional<Anchor> anchor;
        std::unique_ptr<Pinned> pinned;
    };

    void probe(const Questions& questions, bool isNew, const Picture& picture, Answers& answers);
    void showVariable(const VariableChoice& choice, const Picture& picture, Answers& answers);
    void compare(const Questions& questions, const Picture& picture, Answers& answers);

    FrameContext contextOf(const Picture& picture)
    {
        return {picture.build, picture.snapshot,      picture.view,
                m_slicing,     m_pace = picture.pace, picture.history};
    }

    Renderer& m_renderer;
    Pace m_pace; ///< A copy, since what measuring takes says nothing of the picture.
    Slicing m_slicing;
    Kept m_kept;
};

} // namespace lambent
