#pragma once

#include <QTextBrowser>

namespace lambent {

/// Shows Markdown. HTML in it stays text, and it neither loads a picture nor follows a link.
class Prose : public QTextBrowser {
    Q_OBJECT
public:
    Prose(const QString& name, QWidget* parent);

    void setProse(const QString& markdown);

protected:
    void changeEvent(QEvent* event) override;

private:
    void typeset();

    QString m_markdown;
    QTextDocument* m_text = nullptr;
};

} // namespace lambent
