#include "document/SceneHistory.h"

#include "programs/ScenePrograms.h"
#include "scene/SceneDescription.h"

namespace lambent {

class SceneHistory::Step : public QUndoCommand {
public:
    Step(SceneHistory& history, const QString& what, Scene after, std::vector<TextStep> texts = {},
         StepEffect effect = {})
        : QUndoCommand(what), m_history(history), m_before(history.m_scene), m_after(std::move(after)),
          m_gesture(texts.empty() && !effect ? history.m_gesture : noGesture), m_texts(std::move(texts)),
          m_effect(std::move(effect))
    {
        history.m_steps.insert(this);
    }
    ~Step() override { m_history.m_steps.remove(this); }
    Q_DISABLE_COPY_MOVE(Step)

    int id() const override { return m_gesture; }
    void undo() override { apply(m_before, true); }
    void redo() override { apply(m_after, false); }

    bool hasTextsFor(bool undoing) const
    {
        return !m_texts.empty() &&
               std::ranges::all_of(m_texts, [undoing](const TextStep& text) { return fits(text, undoing); });
    }

    bool mergeWith(const QUndoCommand* next) override
    {
        m_after = static_cast<const Step*>(next)->m_after;
        setObsolete(m_after == m_before);
        return true;
    }

    void rewrite(const std::function<void(Scene&)>& change)
    {
        change(m_before);
        change(m_after);
    }

private:
    /// What has been typed since is never overwritten.
    static bool fits(const TextStep& text, bool undoing)
    {
        return text.buffer && text.buffer->text() == (undoing ? text.after : text.before);
    }

    void apply(Scene scene, bool undoing)
    {
        for (const TextStep& text : m_texts)
            if (fits(text, undoing))
                text.buffer->stepTo(undoing ? text.before : text.after, undoing);
        if (m_before.camera == m_after.camera)
            scene.camera = m_history.m_scene.camera;
        m_history.m_scene = std::move(scene);
        Q_EMIT m_history.changed();
        if (m_effect)
            m_effect(undoing);
    }

    SceneHistory& m_history;
    Scene m_before;
    Scene m_after;
    int m_gesture;
    std::vector<TextStep> m_texts;
    StepEffect m_effect;
};

SceneHistory::SceneHistory()
{
    constexpr int mostSteps = 500;
    m_stack.setUndoLimit(mostSteps);
}

void SceneHistory::reset(const Scene& scene)
{
    endGesture();
    m_stack.clear();
    m_scene = withoutInferredBindings(scene);
    Q_EMIT changed();
}

void SceneHistory::edit(const QString& what, const std::function<void(Scene&)>& change)
{
    Scene after = m_scene;
    change(after);
    forEachProgram(after, [](const ProgramPlace&, Program& program) {
        program.bindings = onlyChosen(program.bindings);
        std::erase_if(program.textures, [](const auto& entry) { return entry.second == Texture(); });
    });
    if (after != m_scene)
        m_stack.push(std::make_unique<Step>(*this, what, std::move(after)).release());
}

void SceneHistory::editWithTexts(const QString& what, const std::function<void(Scene&)>& change,
                                 std::vector<TextStep> texts, StepEffect effect)
{
    Scene after = m_scene;
    change(after);
    after = withoutInferredBindings(std::move(after));
    if (after != m_scene || !texts.empty() || effect)
        m_stack.push(std::make_unique<Step>(*this, what, std::move(after), std::move(texts), std::move(effect))
                         .release());
}

bool SceneHistory::nextStepHasTexts(bool undoing) const
{
    const auto* step = static_cast<const Step*>(m_stack.command(m_stack.index() - (undoing ? 1 : 0)));
    return step && step->hasTextsFor(undoing);
}

void SceneHistory::set(const QString& path, const PropertyValue& value)
{
    Scene after = m_scene;
    // These have no entry until something is set.
    forEachProgram(after, [&path](const ProgramPlace& place, Program& program) {
        if (const QString start = place.path + "textures."; path.startsWith(start))
            program.textures.try_emplace(path.mid(start.size()).section('.', 0, -2));
    });
    if (path.startsWith("buffers."))
        after.buffers.try_emplace(path.section('.', 1, 1));
    const Section root = describe(after);
    if (const Property* property = root.property(path)) {
        property->set(value);
        edit("change " + property->info.label.toLower(), [&after](Scene& scene) { scene = after; });
    }
}

void SceneHistory::moveCamera(const Camera& camera)
{
    if (std::exchange(m_scene.camera, camera) != camera)
        Q_EMIT changed();
}

void SceneHistory::rewrite(const std::function<void(Scene&)>& change)
{
    for (Step* step : std::as_const(m_steps))
        step->rewrite(change);
    change(m_scene);
    Q_EMIT changed();
}

bool differ(const Scene& a, const Scene& b)
{
    Scene aligned = a;
    aligned.camera = b.camera;
    return !areAlike(aligned, b);
}

} // namespace lambent
