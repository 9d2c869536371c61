#include "editor/Tip.h"

#include "editor/CodeEditor.h"

#include <QScreen>
#include <QScrollBar>

namespace lambent {
namespace {

class Hider : public QObject {
public:
    explicit Hider(QWidget& popup) : QObject(&popup), m_popup(popup) {}

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        const QEvent::Type type = event->type();
        if (type == QEvent::FocusOut || type == QEvent::Hide || type == QEvent::Move || type == QEvent::Wheel)
            m_popup.hide();
        return false;
    }

private:
    QWidget& m_popup;
};

} // namespace

void floatOver(QWidget& popup, CodeEditor& editor)
{
    popup.setWindowFlags(Qt::ToolTip | Qt::FramelessWindowHint);
    popup.setAttribute(Qt::WA_ShowWithoutActivating);
    popup.setFocusPolicy(Qt::NoFocus);
    popup.setProperty("floating", true);
    auto* hider = new Hider(popup);
    for (QWidget* watched : {static_cast<QWidget*>(&editor), editor.viewport(), editor.window()})
        watched->installEventFilter(hider);
    QObject::connect(editor.verticalScrollBar(), &QScrollBar::actionTriggered, &popup, &QWidget::hide);
}

void showBeside(QWidget& popup, const CodeEditor& editor, const QRect& anchor, bool above)
{
    const QRect room = editor.screen()->availableGeometry();
    const QPoint corner = editor.viewport()->mapToGlobal(QPoint(std::max(anchor.left(), 0), anchor.top()));
    const int over = corner.y() - popup.height() - 2;
    const int under = corner.y() + anchor.height() + 2;
    const bool goesAbove = above ? over >= room.top() : under + popup.height() > room.bottom();
    // Within the editor, as far as it fits: the picture is beside it.
    const QRect own(editor.mapToGlobal(QPoint()), editor.size());
    const int left = std::max(own.left(), std::min(corner.x(), own.right() - popup.width()));
    popup.move(std::max(room.left(), std::min(left, room.right() - popup.width())), goesAbove ? over : under);
    for (const QWidget* other : editor.findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        if (other != &popup && other->windowType() == Qt::ToolTip && other->isVisible() &&
            other->geometry().intersects(popup.geometry()))
            popup.move(popup.x(), goesAbove ? other->y() - popup.height() - 2 : other->geometry().bottom() + 3);
    popup.show();
}

QString codeHtml(const CodeEditor& editor, const QString& code, std::pair<int, int> stress)
{
    const auto [start, length] = stress;
    return QString("<div style=\"font-family: '%1'; font-size: %2pt\">%3<b style=\"color: %4\">%5</b>%6</div>")
        .arg(editor.font().family().toHtmlEscaped(), QString::number(editor.font().pointSizeF()),
             code.left(start).toHtmlEscaped(), editor.colors().warning.name(),
             code.mid(start, length).toHtmlEscaped(), code.mid(start + length).toHtmlEscaped());
}

QString proseHtml(const QString& text, const QColor& color)
{
    return text.isEmpty() ? text
                          : QString("<div style=\"margin-top: 2px; color: %1\">%2</div>")
                                .arg(color.name(), text.toHtmlEscaped().replace('\n', "<br>"));
}

Tip::Tip(CodeEditor& editor, const QString& name) : QLabel(&editor), m_editor(editor)
{
    floatOver(*this, editor);
    setObjectName(name);
    setAccessibleName(name);
    setTextFormat(Qt::RichText);
    setMargin(5);
}

void Tip::showAt(const QString& html, const QRect& anchor, bool above)
{
    if (html.isEmpty())
        return hide();
    setText(html);
    setWordWrap(false);
    const int letter = m_editor.fontMetrics().averageCharWidth();
    const int width =
        std::min(sizeHint().width() + 4, std::clamp(m_editor.width() - 8, 40 * letter, 72 * letter));
    setWordWrap(true);
    resize(width, heightForWidth(width));
    showBeside(*this, m_editor, anchor, above);
}

} // namespace lambent
