#include "document/Drafts.h"

#include "base/Files.h"
#include "scene/SceneFile.h"

#include <QDir>
#include <QJsonDocument>

namespace lambent {

bool Drafts::has(const QString& preset) const
{
    return QFile::exists(pathOf(preset));
}

QDateTime Drafts::timeOf(const QString& preset) const
{
    return QFileInfo(pathOf(preset)).lastModified();
}

std::optional<Draft> Drafts::read(const QString& preset)
{
    const QString path = pathOf(preset);
    m_lastSeen.remove(preset);
    if (!has(preset))
        return std::nullopt;
    try {
        const QByteArray content = contentOf(preset);
        const QJsonObject json = QJsonDocument::fromJson(content).object();
        Diagnostics warnings;
        Draft draft{sceneFromJson(json["scene"].toObject(), m_folder, path, warnings)};
        const QJsonObject texts = json["texts"].toObject();
        for (auto it = texts.begin(); it != texts.end(); ++it)
            draft.texts[it.key()] = it->toString();
        m_lastSeen[preset] = content;
        return draft;
    } catch (const Failure& failure) {
        const QString aside = path + QDateTime::currentDateTime().toString(".yyyyMMdd-hhmmss");
        QFile::rename(path, aside);
        throw Failure(aside, "this draft could not be read and was set aside: " + failure.diagnostic().text,
                      "draft");
    }
}

void Drafts::write(const QString& preset, const std::optional<Draft>& draft)
{
    const bool changedElsewhere = has(preset) && contentOf(preset) != m_lastSeen.value(preset);
    if (!draft) {
        if (!changedElsewhere)
            remove(preset);
        return;
    }
    if (changedElsewhere)
        throw Failure(pathOf(preset), "another window has its own draft of this preset", "draft");
    QJsonObject texts;
    for (const auto& [path, text] : draft->texts)
        texts[path] = text;
    const QByteArray content =
        QJsonDocument(QJsonObject{{"scene", sceneToJson(draft->scene)}, {"texts", texts}}).toJson();
    QDir().mkpath(m_folder);
    writeFile(pathOf(preset), content);
    m_lastSeen[preset] = content;
}

void Drafts::remove(const QString& preset)
{
    QFile::remove(pathOf(preset));
    m_lastSeen.remove(preset);
}

QStringList Drafts::namesFrom(const QString& prefix) const
{
    QStringList names;
    for (const QFileInfo& file : QDir(m_folder).entryInfoList({prefix + "*.json"}, QDir::Files))
        names << file.completeBaseName();
    return names;
}

void Drafts::copyAll(const QString& prefix, const QString& newPrefix)
{
    for (const QString& name : namesFrom(prefix))
        writeFile(pathOf(newPrefix + name.mid(prefix.size())), contentOf(name));
}

QByteArray Drafts::contentOf(const QString& preset) const
{
    return readFile(pathOf(preset), sceneSizeLimit);
}

QString Drafts::pathOf(const QString& preset) const
{
    return m_folder + '/' + preset + ".json";
}

} // namespace lambent
