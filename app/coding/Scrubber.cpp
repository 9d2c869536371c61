#include "coding/Scrubber.h"

#include "base/Color.h"

#include <QColorDialog>
#include <QScopedValueRollback>
#include <QScreen>
#include <QTextBlock>

namespace lambent {
namespace {

using language::ColorLiteral;
using language::NumberLiteral;

constexpr int longestLine = 2000; // Each paint would search a pasted table.
constexpr double finer = 10;

glm::vec3 rgbOf(const ColorLiteral& color)
{
    const auto part = [&](size_t index) { return color.numbers[index % color.numbers.size()].value; };
    return {part(0), part(1), part(2)};
}

std::vector<ColorLiteral> colorsOn(const QTextBlock& line)
{
    std::vector<ColorLiteral> colors = line.length() <= longestLine && line.text().contains("vec")
                                           ? language::findColors(line.text())
                                           : std::vector<ColorLiteral>();
    std::erase_if(colors, [&](const ColorLiteral& color) { return isComment(line, color.column - 1); });
    return colors;
}

/// What its token must stand for, since a sign of its own stays in the text that was compiled.
double fedValue(const NumberLiteral& original, double value)
{
    return original.hasSign() ? -value : value;
}

} // namespace

Scrubber::Scrubber(CodeEditor& editor, const SourceBuffer& buffer, const Workspace& workspace)
    : QObject(&editor), m_editor(editor), m_buffer(buffer), m_workspace(workspace),
      m_srgb(workspace.document.scene().display.srgb)
{
    m_keysAtRest.setSingleShot(true);
    m_keysAtRest.setInterval(std::chrono::seconds(2));
    editor.viewport()->installEventFilter(this);
    editor.installEventFilter(this);
    const auto findSwatches = [this] {
        m_editor.setSwatchFinder([this](const QTextBlock& line) { return swatchesOn(line); });
    };
    findSwatches();
    connect(&workspace.document.history(), &SceneHistory::changed, this, [this, findSwatches] {
        if (std::exchange(m_srgb, m_workspace.document.scene().display.srgb) != m_srgb)
            findSwatches();
    });
    connect(&editor, &CodeEditor::swatchClicked, this, &Scrubber::pickColor);
    connect(&m_keysAtRest, &QTimer::timeout, this, &Scrubber::forget);
    connect(&workspace.document.sources(), &SourceSet::textChanged, this, [this] {
        if (!m_writing)
            forget();
    });
}

Scrubber::~Scrubber()
{
    forget();
}

std::vector<Swatch> Scrubber::swatchesOn(const QTextBlock& line) const
{
    std::vector<Swatch> swatches;
    for (const ColorLiteral& color : colorsOn(line))
        if (color.looksLikeColor)
            swatches.push_back({{line.position() + color.column - 1, color.end - color.column},
                                shownColor(rgbOf(color) / strengthOf(rgbOf(color)), m_srgb)});
    return swatches;
}

std::optional<Scrubber::Number> Scrubber::numberAt(int position) const
{
    const QTextBlock line = m_editor.document()->findBlock(position);
    const int column = position - line.position() + 1;
    if (position < 0 || m_editor.isReadOnly())
        return std::nullopt;
    for (const NumberLiteral& number : language::findNumbers(line.text(), line.previous().text()))
        if (number.column <= column && column <= number.end() && !isComment(line, number.column - 1))
            return Number{number,
                          {line.position() + number.column - 1, static_cast<int>(number.text.size())},
                          number.value};
    return std::nullopt;
}

void Scrubber::begin(std::vector<Number> numbers)
{
    m_numbers = std::move(numbers);
    m_finestStep = m_numbers.front().original.step();
    glsl::Scrub scrub;
    for (const auto& [original, span, value] : m_numbers) {
        const int line = m_editor.document()->findBlock(span.position).blockNumber() + 1;
        scrub.places.push_back({m_buffer.path(), line, original.column + (original.hasSign() ? 1 : 0)});
        scrub.values.push_back(fedValue(original, value));
    }
    // A control that has been moved no longer follows its initializer, so the picture would not either.
    m_workspace.document.history().edit("reset a uniform", [&](Scene& scene) {
        for (const ProgramReport& program : m_workspace.preview.bound().programs)
            for (const glsl::Input& input : program.source->inputs)
                if (Program* owner = findProgram(scene, ownerOf(program.name));
                    owner && input.madeAsControl && input.location.file == m_buffer.path() &&
                    input.location.line == scrub.places.front().line)
                    owner->uniforms.erase(input.name);
    });
    m_workspace.preview.texts().beginScrub(std::move(scrub));
}

void Scrubber::replace(Span& span, const QString& text)
{
    QTextCursor cursor(m_editor.document());
    cursor.setPosition(span.position);
    cursor.setPosition(span.end(), QTextCursor::KeepAnchor);
    if (cursor.selectedText() == text)
        return;
    const QScopedValueRollback writing(m_writing, true);
    if (std::exchange(m_hasEdited, true))
        cursor.joinPreviousEditBlock();
    else
        cursor.beginEditBlock();
    cursor.insertText(text);
    cursor.endEditBlock();
    span.length = static_cast<int>(text.size());
}

void Scrubber::write(bool trims)
{
    std::vector<double> values;
    int shift = 0;
    for (auto& [original, span, value] : m_numbers) {
        span.position += shift;
        const NumberLiteral now = original.with(value, m_finestStep, trims);
        const bool wouldDecrement = now.hasSign() && m_editor.document()->characterAt(span.position - 1) == '-';
        shift -= span.length;
        replace(span,
                trims && now.value == original.value ? original.text : (wouldDecrement ? " " : "") + now.text);
        shift += span.length;
        value = now.value;
        values.push_back(fedValue(original, value));
    }
    m_workspace.preview.texts().setScrubValues(std::move(values));
    if (m_dragX)
        m_editor.setHighlights(CodeEditor::Highlight::Link, {m_numbers.front().span});
}

void Scrubber::end(bool keeps)
{
    if (m_hasEdited && keeps) {
        write(true);
    } else if (m_hasEdited) {
        const QScopedValueRollback writing(m_writing, true);
        m_editor.document()->undo();
        m_editor.document()->clearUndoRedoStacks(QTextDocument::RedoStack);
    }
    forget();
}

void Scrubber::forget()
{
    m_keysAtRest.stop();
    m_hasEdited = false;
    m_dragX.reset();
    if (!std::exchange(m_numbers, {}).empty())
        m_workspace.preview.texts().endScrub();
}

bool Scrubber::nudge(int steps, bool finely)
{
    const int caret = m_editor.textCursor().position();
    const bool goesOn =
        m_keysAtRest.isActive() && m_numbers[0].span.position <= caret && caret <= m_numbers[0].span.end();
    if (!goesOn) {
        const std::optional<Number> number = numberAt(caret);
        end(true);
        if (!number)
            return false;
        begin({*number});
    }
    Number& number = m_numbers.front();
    const double step = number.original.step() / (finely && !number.original.isWhole() ? finer : 1);
    m_finestStep = std::min(m_finestStep, step);
    number.value += steps * step;
    write(true);
    m_keysAtRest.start();
    return true;
}

/// A gray, or whole numbers, are first written out as floats.
void Scrubber::beginWithColor(const QTextBlock& line, const ColorLiteral& color)
{
    const QScopedValueRollback writing(m_writing, true);
    if (color.numbers.size() == 1 || std::ranges::any_of(color.numbers, &NumberLiteral::isWhole)) {
        QStringList parts;
        for (size_t i = 0; i < std::max<size_t>(color.numbers.size(), 3); ++i) {
            const NumberLiteral& part = color.numbers[i % color.numbers.size()];
            parts << (part.isWhole() ? QString::number(part.value, 'f', 1) : part.text);
        }
        Span span{line.position() + color.column - 1, color.end - color.column};
        replace(span, color.type + '(' + parts.join(", ") + ')');
    }
    std::vector<Number> numbers;
    for (const ColorLiteral& now : language::findColors(line.text()))
        for (const NumberLiteral& part :
             now.column == color.column ? std::span(now.numbers).first(3) : std::span<const NumberLiteral>())
            numbers.push_back(
                {part, {line.position() + part.column - 1, static_cast<int>(part.text.size())}, part.value});
    begin(std::move(numbers));
    m_finestStep = m_srgb ? 0.001 : 0.01; // Dark linear colors are close together.
}

bool Scrubber::pickColor(int position)
{
    const QTextBlock line = m_editor.document()->findBlock(position);
    const std::vector<ColorLiteral> colors = colorsOn(line);
    const int column = position - line.position() + 1;
    if (colors.empty() || m_editor.isReadOnly())
        return false;
    end(true);
    const ColorLiteral color = std::ranges::min(colors, {}, [column](const ColorLiteral& one) {
        return std::max({one.column - column, column - one.end, 0});
    });
    const float strength = strengthOf(rgbOf(color));

    auto* dialog = new QColorDialog(shownColor(rgbOf(color) / strength, m_srgb), &m_editor);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Pick a color");
    connect(dialog, &QColorDialog::currentColorChanged, this, [=, this](const QColor& shown) {
        if (m_numbers.empty())
            beginWithColor(line, color);
        for (int i = 0; Number & number : m_numbers)
            number.value = strength * storedColor(shown, m_srgb)[i++];
        write(true);
    });
    connect(dialog, &QDialog::finished, this, [this](int result) { end(result == QDialog::Accepted); });
    // Another program's save would leave it pointing at other text.
    connect(&m_buffer, &SourceBuffer::textChanged, dialog, [this, dialog] {
        if (!m_writing)
            dialog->reject();
    });
    // Over the code and clear of its line, so that both that and the picture can be watched.
    constexpr int titleBar = 40;
    const QPoint below = m_editor.mapToGlobal(m_editor.rectOf(line).bottomLeft().toPoint());
    const int height = dialog->sizeHint().height() + titleBar;
    const bool fitsBelow = below.y() + height < m_editor.screen()->availableGeometry().bottom();
    dialog->move(below.x(), fitsBelow ? below.y() + titleBar
                                      : std::max(below.y() - height - m_editor.fontMetrics().height(), 0));
    dialog->open();
    return true;
}

bool Scrubber::hoverOrPress(const QMouseEvent& mouse)
{
    const bool held = mouse.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
    const int position = held ? m_editor.positionAt(mouse.position().toPoint()) : -1;
    const std::optional<Number> number = numberAt(position);
    if (!number || position == number->span.end() ||
        (mouse.type() == QEvent::MouseMove && mouse.buttons() != Qt::NoButton))
        return false;
    m_editor.viewport()->setCursor(Qt::SizeHorCursor);
    m_editor.setHighlights(CodeEditor::Highlight::Link, {number->span});
    if (mouse.type() != QEvent::MouseMove && mouse.button() == Qt::LeftButton) {
        end(true);
        m_editor.setFocus();
        m_editor.select({number->span.end()});
        begin({*number});
        m_dragX = mouse.globalPosition().x();
    }
    return true;
}

void Scrubber::drag(const QMouseEvent& mouse)
{
    Number& number = m_numbers.front();
    const bool finely = mouse.modifiers().testFlag(Qt::ShiftModifier);
    const bool whole = number.original.isWhole();
    const double pixelsPerStep = whole ? (finely ? 30 : 8) : 2;
    // A hand covers more steps than a key, so they are smaller, unless the number is finely written already.
    const double coarse = number.original.step();
    const bool isFine = coarse < 0.1 && coarse <= std::abs(number.original.value) / 20;
    const double step = whole ? 1 : coarse / (isFine ? 1 : finer) / (finely ? finer : 1);
    const double steps = std::trunc((mouse.globalPosition().x() - *m_dragX) / pixelsPerStep);
    if (steps == 0)
        return;
    *m_dragX += steps * pixelsPerStep;
    m_finestStep = std::min(m_finestStep, step);
    number.value += steps * step;
    write(false);
}

bool Scrubber::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    const bool isMouse =
        watched != &m_editor &&
        (type == QEvent::MouseMove || type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick);
    if (!m_dragX)
        return isMouse && hoverOrPress(*static_cast<QMouseEvent*>(event));
    if (isMouse)
        drag(*static_cast<QMouseEvent*>(event));
    const bool isKey = type == QEvent::KeyPress || type == QEvent::ShortcutOverride;
    const bool cancels = type == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape;
    if (isKey)
        event->accept();
    if (type == QEvent::MouseButtonRelease || type == QEvent::FocusOut || cancels)
        end(!cancels);
    return isMouse || isKey || type == QEvent::MouseButtonRelease;
}

} // namespace lambent
