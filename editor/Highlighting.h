#pragma once

#include <QColor>
#include <QObject>

#include <memory>

class QTextBlock;
class QTextDocument;

namespace KSyntaxHighlighting {
class Repository;
}

namespace lambent {

struct EditorColors {
    QColor background;
    QColor text;
    QColor selection;
    QColor currentLine;
    QColor lineNumber;
    QColor currentLineNumber;
    QColor error;
    QColor warning;
    QColor muted;
    QColor function;
    QColor type;
    QColor keyword;
};

/// Whether the highlighter has colored that character as part of a comment.
bool isComment(const QTextBlock& line, int column);
/// Whether a character that is typed at that column would be part of one.
bool continuesComment(const QTextBlock& line, int column);

/// The GLSL definition and the two color themes, shared by every editor.
class Highlighting : public QObject {
    Q_OBJECT
public:
    Highlighting();
    ~Highlighting() override;

    void setDark(bool dark, bool highContrast = false);
    EditorColors colors() const;

    /// Colors the document, following the theme, for as long as `owner` lives.
    void attach(QTextDocument& document, QObject& owner);

Q_SIGNALS:
    void themeChanged();

private:
    std::unique_ptr<KSyntaxHighlighting::Repository> m_repository;
    QString m_theme;
};

} // namespace lambent
