#pragma once

#include "editor/Search.h"

#include <QFrame>
#include <QPointer>
#include <QTimer>

class QLabel;
class QLineEdit;
class QToolButton;

namespace lambent {

class EditorTabs;

/// Finds and replaces in the current editor.
class FindBar : public QFrame {
    Q_OBJECT
public:
    FindBar(EditorTabs& tabs, QWidget* parent);

    void open(bool replacing);
    /// Goes to the next match, or to the one before. It works while the bar is closed, too.
    void step(bool forward);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QToolButton* addOption(const QString& text, const QString& purpose);
    void follow(CodeEditor* editor);
    /// Searches the text as it is now.
    Search search();
    void selectFrom(int position, bool forward);
    void replaceOne();
    void replaceAll();
    void dismiss();

    EditorTabs& m_tabs;
    QPointer<CodeEditor> m_editor;
    QLineEdit* m_query;
    QLineEdit* m_replacement;
    QToolButton* m_matchesCase;
    QToolButton* m_wholeWords;
    QToolButton* m_isPattern;
    QLabel* m_count;
    QLabel* m_trouble;
    QList<QWidget*> m_replaceRow;
    QTimer m_refresh;
    QMetaObject::Connection m_edits;
};

} // namespace lambent
