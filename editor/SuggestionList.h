#pragma once

#include <QFrame>
#include <QTextCursor>

class QLabel;
class QTreeWidget;

namespace lambent {

class CodeEditor;

struct Suggestion {
    QString name;
    QColor color;
    QString detail;
    QString declaration;
    QString comment;
    QString include; ///< A line that has to be added with it.
};

/// What may be typed at the caret, narrowed as the word grows. The editor keeps the focus.
class SuggestionList : public QFrame {
    Q_OBJECT
public:
    explicit SuggestionList(CodeEditor& editor);

    /// They replace the text from `start` to the caret. `includePosition` is the start of a line.
    void offer(std::vector<Suggestion> suggestions, int start, int includePosition);
    /// The suggestions that show, the chosen one first unless the user has moved on.
    QStringList names() const;

Q_SIGNALS:
    void accepted(const QString& name);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QString typed() const;
    const Suggestion& chosen() const;
    void narrow();
    void explain();
    void accept();

    CodeEditor& m_editor;
    QTreeWidget* m_list;
    QLabel* m_help;
    std::vector<Suggestion> m_all;
    std::vector<size_t> m_shown;
    int m_start = 0;
    int m_includePosition = 0;
};

} // namespace lambent
