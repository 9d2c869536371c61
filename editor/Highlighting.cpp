#include "editor/Highlighting.h"

#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Format>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/SyntaxHighlighter>
#include <KSyntaxHighlighting/Theme>
#include <QTextBlock>

namespace lambent {

using KSyntaxHighlighting::Theme;

namespace {

constexpr int commentProperty = QTextFormat::UserProperty;

class Highlighter : public KSyntaxHighlighting::SyntaxHighlighter {
public:
    using SyntaxHighlighter::SyntaxHighlighter;

protected:
    /// Each keystroke colors its whole line again, which for a pasted table would take seconds.
    void highlightBlock(const QString& text) override
    {
        constexpr qsizetype longestColored = 2000;
        SyntaxHighlighter::highlightBlock(text.left(longestColored));
    }

    void applyFormat(int offset, int length, const KSyntaxHighlighting::Format& style) override
    {
        SyntaxHighlighter::applyFormat(offset, length, style);
        if (length > 0 && (style.textStyle() == Theme::Comment || style.textStyle() == Theme::Annotation)) {
            QTextCharFormat marked = format(offset);
            marked.setProperty(commentProperty, true);
            setFormat(offset, length, marked);
        }
    }
};

} // namespace

bool isComment(const QTextBlock& line, int column)
{
    return std::ranges::any_of(line.layout()->formats(), [column](const QTextLayout::FormatRange& range) {
        return column >= range.start && column < range.start + range.length &&
               range.format.hasProperty(commentProperty);
    });
}

bool continuesComment(const QTextBlock& line, int column)
{
    return isComment(line, column - 1) && !line.text().left(column).endsWith("*/");
}

Highlighting::Highlighting() : m_repository(std::make_unique<KSyntaxHighlighting::Repository>())
{
    m_repository->addCustomSearchPath(":/editor/data");
    setDark(true);
}

Highlighting::~Highlighting() = default;

void Highlighting::setDark(bool dark, bool highContrast)
{
    m_theme = QString(dark ? "Lambent Dark" : "Lambent Light") + (highContrast ? " Contrast" : "");
    Q_EMIT themeChanged();
}

EditorColors Highlighting::colors() const
{
    const Theme theme = m_repository->theme(m_theme);
    return {theme.editorColor(Theme::BackgroundColor),
            theme.textColor(Theme::Normal),
            theme.editorColor(Theme::TextSelection),
            theme.editorColor(Theme::CurrentLine),
            theme.editorColor(Theme::LineNumbers),
            theme.editorColor(Theme::CurrentLineNumber),
            theme.textColor(Theme::Error),
            theme.textColor(Theme::Warning),
            theme.textColor(Theme::Comment),
            theme.textColor(Theme::BuiltIn),
            theme.textColor(Theme::DataType),
            theme.textColor(Theme::Keyword)};
}

void Highlighting::attach(QTextDocument& document, QObject& owner)
{
    auto* highlighter = new Highlighter(&owner);
    highlighter->setTheme(m_repository->theme(m_theme));
    highlighter->setDefinition(m_repository->definitionForName("Lambent GLSL"));
    highlighter->setDocument(&document);
    connect(this, &Highlighting::themeChanged, highlighter, [this, highlighter] {
        highlighter->setTheme(m_repository->theme(m_theme));
        highlighter->rehighlight();
    });
}

} // namespace lambent
