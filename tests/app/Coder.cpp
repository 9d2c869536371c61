#include "Coder.h"

#include <QApplication>
#include <QTreeWidget>

namespace lambent::test {
namespace {

constexpr QByteArrayView head = "#version 330 core\nout vec4 result;\n";

} // namespace

void Coder::write(const QByteArray& code)
{
    start({folder.write("code.frag", head.toByteArray() + QByteArray(code).replace("$", ""))});
    editor().select({static_cast<int>(head.size() + std::max<qsizetype>(code.indexOf('$'), 0))});
    editor().setFocus();
}

QString Coder::code() const
{
    return editor().toPlainText().mid(head.size());
}

void Coder::typeKeys(const QString& text) const
{
    for (const QChar character : text)
        character == '\n' ? press("Return") : character == '\t' ? press("Tab") : type(character);
}

QPoint Coder::pointAt(const QString& text) const
{
    const Span span{static_cast<int>(editor().toPlainText().indexOf(text)), 1};
    return editor().viewport()->mapTo(window.get(), editor().rectOf(span).center().toPoint());
}

bool Coder::lists(const QString& label) const
{
    return eventually([&] {
        const QWidget* popup = QApplication::activePopupWidget();
        const auto* list = popup ? popup->findChild<QTreeWidget*>() : nullptr;
        return list && list->topLevelItemCount() > 0 && list->topLevelItem(0)->text(0) == label;
    });
}

bool Coder::isBackInEditor() const
{
    return eventually([this] {
        if (QApplication::activePopupWidget() || QApplication::activeModalWidget())
            return false;
        window->activateWindow(); // There is no window manager to do it.
        return editor().hasFocus();
    });
}

} // namespace lambent::test
