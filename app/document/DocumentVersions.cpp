#include "document/Document.h"
#include "document/Progress.h"

namespace lambent {

QString Document::versionFolderOf(const QString& identity) const
{
    return m_dataFolder + "/versions/" + keyOf(identity);
}

Version Document::versionOf(const Snapshot& snapshot) const
{
    QHash<QString, QString> texts = snapshot.sources.texts;
    texts.removeIf([this](const auto& entry) {
        const SourceBuffer* buffer = m_sources.find(entry.key());
        return isLibraryPath(entry.key()) ||
               !(m_sources.used().contains(entry.key()) || (buffer && buffer->isModified()));
    });
    return {QDateTime::currentDateTime(), snapshot.scene, texts};
}

void Document::keepVersion(const Snapshot& snapshot, const QImage& thumbnail)
{
    Version version = versionOf(snapshot);
    version.thumbnail = thumbnail;
    m_versions.add(std::move(version));
}

void Document::rescuePresent()
{
    Version version = versionOf(snapshot());
    version.isRescued = true;
    if (!m_versions.add(std::move(version)) && isModified())
        throw Failure(m_dataFolder,
                      "what you have now cannot be kept there as an earlier version. Save it first", "file");
}

void Document::goBackTo(Version wanted)
{
    rescuePresent();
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
