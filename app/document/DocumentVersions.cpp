#include "document/Document.h"

namespace lambent {

void Document::keepVersion(const Snapshot& snapshot, const QImage& thumbnail)
{
    QHash<QString, QString> texts = snapshot.sources.texts;
    texts.removeIf([this](const auto& entry) {
        return isLibraryPath(entry.key()) || !m_sources.used().contains(entry.key());
    });
    m_versions.add({QDateTime::currentDateTime(), snapshot.scene, texts, thumbnail});
}

void Document::goBackTo(size_t version)
{
    const Version wanted = m_versions.all().at(version);
    keepVersion(snapshot(), {});
    m_history.edit("go back to an earlier version", [&wanted](Scene& scene) {
        const Camera camera = scene.camera;
        scene = wanted.scene;
        scene.camera = camera;
    });
    useFiles(wanted.texts.keys(), false);
    for (const auto& [path, text] : wanted.texts.asKeyValueRange())
        if (SourceBuffer& buffer = m_sources.create(path, {}); buffer.text() != text)
            buffer.setText(text);
    setInferredBindings(wanted.scene.bindings);
}

} // namespace lambent
