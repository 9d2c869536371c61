#pragma once

#include "base/Diagnostic.h"
#include "base/Paths.h"
#include "syntax/Token.h"

#include <QStringList>

#include <map>
#include <set>

namespace lambent::glsl {

struct MacroDefinition {
    Token name;
    bool takesArguments = false;
    QList<QStringView> parameters;
    /// The tokens that come of it share their `text` with these.
    std::vector<Token> body;
    bool decides = false; ///< An #if has used its value.
};

/// What the lines of a desktop Shadertoy editor say about one channel.
struct ChannelLines {
    QString source;
    std::map<QString, QString> settings; ///< Such as "WrapMode", with "Clamp".
};

/// One stage after includes, conditionals and macros.
struct TokenStream {
    std::vector<Token> tokens;
    /// Every file that was read or looked for, the stage's own first.
    QStringList files;
    /// The text of each // comment, by file index and line.
    std::map<std::pair<int, int>, QStringView> comments;
    /// The text of each comment of either kind that starts its line, by file index and last line.
    std::map<std::pair<int, int>, QStringView> remarks;
    std::vector<MacroDefinition> macros;
    std::set<std::pair<int, int>> conditions; ///< The file index and line of each #if and #elif that was asked.
    /// The file that each #include names, by file index and line.
    std::map<std::pair<int, int>, QString> includes;
    int version = 0; ///< 0 without a #version line.
    bool es = false;
    std::map<QString, ChannelLines> channels; ///< By sampler.
    Diagnostics diagnostics;
    std::vector<QString> storage;

    /// Whether it includes one of the files of lambent/.
    bool usesLibrary() const
    {
        return std::ranges::any_of(
            files, [](const QString& file) { return isLibraryPath(file) && !isDialectPath(file); });
    }

    /// Whether the token stands in a file that the user can edit.
    bool isUsers(const Token& token) const { return !isLibraryPath(files.value(token.file)); }

    /// Keeps the text alive for as long as this stream, or a copy of it.
    QStringView keep(QString text) { return storage.emplace_back(std::move(text)); }
    Location locate(const Token& token) const
    {
        return {files.value(token.file), token.line, token.column, token.length};
    }
};

} // namespace lambent::glsl
