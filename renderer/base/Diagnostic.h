#pragma once

#include <QString>

#include <exception>
#include <optional>
#include <vector>

namespace lambent {

/// A place in a user's file. Lines and columns count from 1, in UTF-16 units; 0 means unknown.
struct Location {
    QString file;
    int line = 0;
    int column = 0;
    int length = 0;

    bool operator==(const Location&) const = default;
};

enum class Severity { Error, Warning };

/// What would mend a problem: other text in place of the located span, or another choice in the scene.
struct Fix {
    QString original;
    QString replacement;
    QString sceneKey; ///< The property that gets `replacement`. It is empty for a fix to the text.

    bool operator==(const Fix&) const = default;
};

struct Diagnostic {
    Severity severity = Severity::Error;
    Location location;
    QString text;
    QString code;
    std::optional<Fix> fix;
    QString driverText; ///< What the driver said, where `text` is Lambent's own.
    QString sceneKey;   ///< The key at fault, for whoever has the scene's file and can so find the line.

    bool operator==(const Diagnostic&) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

Diagnostic error(Location location, QString text, QString code);
Diagnostic warning(Location location, QString text, QString code);
bool hasErrors(const Diagnostics& diagnostics);

/// There must be one.
const Diagnostic& firstError(const Diagnostics& diagnostics);

/// Adds those of `more` that are not there yet: an include that two stages share is reported once.
void merge(Diagnostics& diagnostics, const Diagnostics& more);

/// "FILE:LINE:COLUMN: error: text (driver: its text) [code]"
QString toString(const Diagnostic& diagnostic);
/// "NAME, line LINE: text", with as much of the place as is known.
QString toSentence(const Diagnostic& diagnostic);

/// Thrown when an input cannot be used at all.
class Failure : public std::exception {
public:
    Failure(QString file, QString text, QString code);
    explicit Failure(Diagnostic diagnostic);

    const Diagnostic& diagnostic() const { return m_diagnostic; }
    const char* what() const noexcept override { return m_message.constData(); }

private:
    Diagnostic m_diagnostic;
    QByteArray m_message;
};

} // namespace lambent
