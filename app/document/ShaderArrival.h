#pragma once

#include "analysis/SceneFitting.h"

#include <QObject>

namespace lambent {

class Document;

/// Fits the scene to a shader that was written for another host. The lights can only be fitted by drawing, so
/// the shader is pending here until the renderer has answered.
class ShaderArrival : public QObject {
    Q_OBJECT
public:
    explicit ShaderArrival(Document& document) : m_document(document) {}

    /// How the shader came, while the scene still has to be fitted to it.
    std::optional<Arrival> pending() const { return m_pending; }

    void startOver(bool lightsNeedFitting);
    /// A whole shader has been pasted or dropped into that file. The scene is fitted only to the main program.
    void welcome(const QString& file);
    /// Remembers the running shader, to tell a new version of it from another shader.
    void noteBuild(const BuildReport& build);
    void adoptFittedLights(const BuildReport& build, const std::vector<Light>& lights);

Q_SIGNALS:
    void sceneFitted();

private:
    Document& m_document;
    std::optional<Arrival> m_pending;
    QSet<QString> m_foreignWords; ///< Those of the fragment shader that runs, unless it uses the library.
};

} // namespace lambent
