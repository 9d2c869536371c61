#include "document/VersionEdits.h"

namespace lambent {
namespace {

Version versionOf(const Document& document, const Snapshot& snapshot)
{
    QHash<QString, QString> texts = snapshot.sources.texts;
    texts.removeIf([&document](const auto& entry) {
        const SourceBuffer* buffer = document.sources().find(entry.key());
        return isLibraryPath(entry.key()) ||
               !(document.sources().used().contains(entry.key()) || (buffer && buffer->isModified()));
    });
    return {QDateTime::currentDateTime(), snapshot.scene, texts};
}

} // namespace

void keepVersion(Document& document, const Snapshot& snapshot, const QImage& thumbnail)
{
    Version version = versionOf(document, snapshot);
    version.scene = document.inferredBindings().mergedInto(std::move(version.scene));
    version.thumbnail = thumbnail;
    document.versions().add(std::move(version));
}

void rescuePresent(Document& document)
{
    Version version = versionOf(document, document.snapshot());
    version.isRescued = true;
    if (!document.versions().add(std::move(version)) && document.isModified())
        throw Failure(document.dataFolder(),
                      "what you have now cannot be kept there as an earlier version. Save it first", "file");
}

void goBackTo(Document& document, Version wanted)
{
    // The version may replace the text of a file that is not open now, and that has to be rescued too.
    document.useFiles(wanted.texts.keys(), false);
    rescuePresent(document);
    std::vector<TextStep> texts;
    for (const auto& [path, text] : wanted.texts.asKeyValueRange()) {
        if (SourceBuffer& buffer = document.sources().create(path, {}); buffer.text() != text) {
            texts.push_back({&buffer, buffer.text(), text});
            buffer.setText(text);
        }
    }
    const auto change = [&wanted](Scene& scene) {
        const Camera camera = scene.camera;
        scene = wanted.scene;
        scene.camera = camera;
    };
    document.history().editWithTexts("go back to an earlier version", change, std::move(texts));
    document.inferredBindings().replace(InferredBindings::of(wanted.scene));
}

} // namespace lambent
