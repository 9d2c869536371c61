#pragma once

#include "syntax/IncludeHistory.h"
#include "syntax/TokenStream.h"

#include <QHash>

#include <functional>
#include <set>
#include <span>

namespace lambent::glsl {

/// The macros that are defined at one point of a stage. Every function throws Failure on a fault.
class Macros {
public:
    using Predefined = std::function<bool(QStringView name)>;

    /// What #line has made of __LINE__ and __FILE__ in one file.
    struct Numbering {
        int lineOffset = 0;
        std::optional<int> file;
    };

    /// Names for which `predefined` holds count as defined to 1, as a driver's extensions are.
    Macros(TokenStream& stream, IncludeHistory& history, Predefined predefined, int unstatedVersion);

    /// `line` is what follows #define, which `directive` is.
    void define(const Token& directive, std::span<const Token> line);
    void undefine(const Token& directive, QStringView name);
    bool isDefined(QStringView name) const;
    /// Tells that what is expanded from now on is the condition of an #if.
    void setDeciding(bool deciding) { m_deciding = deciding; }

    Numbering& numberingOf(int file) { return m_numberings[file]; }

    /// The user's macros are not expanded in Lambent's own files.
    void expand(std::span<const Token> tokens, std::vector<Token>& output, int depth = 0);

private:
    struct Macro {
        size_t definition = 0; ///< An index into TokenStream::macros.
        bool expanding = false;
    };
    class Input;
    using Arguments = std::vector<std::vector<Token>>;

    /// Null if the token is not to be replaced by a macro.
    Macro* macroFor(const Token& token);
    bool replaceBuiltIn(Token& token);
    Arguments readArguments(const MacroDefinition& macro, const Token& use, Input& input);
    std::vector<Token> substitute(const MacroDefinition& macro, const Token& use, const Arguments& arguments,
                                  int depth);
    void paste(Token& left, const Token& right);
    void spend(const Token& token);
    [[noreturn]] void fail(const Token& at, const QString& text, const char* code = "preprocessor") const;

    TokenStream& m_stream;
    IncludeHistory& m_history;
    Predefined m_predefined;
    int m_unstatedVersion;
    QHash<QStringView, Macro> m_macros;
    QHash<QStringView, Macro> m_keptForLambent;    ///< Lambent's own macros that the user has undefined.
    std::set<std::pair<int, int>> m_definingLines; ///< The file and line of each #define that has been run.
    std::map<int, Numbering> m_numberings;
    qsizetype m_work = 0;
    bool m_deciding = false;
};

} // namespace lambent::glsl
