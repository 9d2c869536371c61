#include "document/SavedScene.h"

#include "document/SceneHistory.h"
#include "scene/Pose.h"
#include "scene/SceneFile.h"

namespace lambent {

void SavedScene::open(const Opening& opening)
{
    *this = {};
    m_preset = opening.preset;
    m_file = opening.file;
    m_consent = opening.consent();
    m_diagnostics = opening.warnings;
    m_keys = opening.keys;
    m_scene = withBake(!m_preset.isEmpty() ? readPreset(m_preset) : opening.asStored.value_or(opening.scene));
}

void SavedScene::noteAgreed(const Concerns& concerns)
{
    for (const Concern& concern : concerns)
        m_consent.agreed << concern.path;
}

void SavedScene::noteWritten(const QString& path, const Scene& scene)
{
    m_preset.clear();
    m_file = path;
    m_consent.sceneFolder = folderOf(path);
    m_scene = scene;
    m_conflicting.reset();
    m_isUnreadable = false;
    std::erase_if(m_diagnostics, [](const Diagnostic& problem) { return problem.code == duplicateKeyCode; });
}

std::optional<Scene> SavedScene::reread(const Scene& present, const QString& unpackRoot)
{
    m_diagnostics.clear();
    m_conflicting.reset();
    m_isUnreadable = false;
    try {
        const StoredScene stored = readStoredScene(m_file, unpackRoot, m_diagnostics);
        // Undo can bring back a file that the scene held when it was opened.
        m_consent.unpacked = {stored.unpacked.folder, m_consent.unpacked.paths + stored.unpacked.paths};
        m_keys = stored.keys;
        Scene onDisk = withBake(stored.scene);
        if (onDisk == m_scene)
            return std::nullopt;
        if (!differ(present, m_scene) || !differ(onDisk, present))
            return onDisk;
        m_conflicting = onDisk;
    } catch (const Failure& failure) {
        m_isUnreadable = true;
        m_diagnostics.push_back(failure.diagnostic());
    }
    return std::nullopt;
}

} // namespace lambent
