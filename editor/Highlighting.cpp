#include "editor/Highlighting.h"

#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/SyntaxHighlighter>
#include <KSyntaxHighlighting/Theme>

namespace lambent {

using KSyntaxHighlighting::Theme;

namespace {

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
};

} // namespace

Highlighting::Highlighting() : m_repository(std::make_unique<KSyntaxHighlighting::Repository>())
{
    m_repository->addCustomSearchPath(":/editor/data");
    setDark(true);
}

Highlighting::~Highlighting() = default;

void Highlighting::setDark(bool dark)
{
    m_theme = dark ? "Lambent Dark" : "Lambent Light";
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
            theme.textColor(Theme::Warning)};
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
