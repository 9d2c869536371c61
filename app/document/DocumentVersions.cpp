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
    useFiles(wanted.texts.keys(), false);
    std::vector<TextStep> texts;
    for (const auto& [path, text] : wanted.texts.asKeyValueRange()) {
        if (SourceBuffer& buffer = m_sources.create(path, {}); buffer.text() != text) {
            texts.push_back({&buffer, buffer.text(), text});
            buffer.setText(text);
        }
    }
    const auto change = [&wanted](Scene& scene) {
        const Camera camera = scene.camera;
        scene = wanted.scene;
        scene.camera = camera;
    };
    m_history.editWithTexts("go back to an earlier version", change, std::move(texts));
    setInferredBindings(wanted.scene.bindings);
}

} // namespace lambent
