#pragma once

#include <QStringView>

#include <cstdint>

namespace lambent::glsl {

enum class TokenKind : std::uint8_t {
    End,
    Identifier,
    Number,
    Punctuator,
    Directive, ///< A whole #version, #extension or #pragma line, which the driver must see.
    Stray,     ///< A character that GLSL has no use for.
};

/// A token that came out of a macro's body carries the place of the macro's use.
struct Token {
    QStringView text; ///< Points into TokenStream::storage.
    TokenKind kind = TokenKind::End;
    bool startsLine = false;
    bool spaceBefore = false;
    bool fromMacro = false;
    bool expandable = true;
    bool isAdded = false; ///< Lambent has added it, or changed its spelling.
    int file = 0;         ///< Index into TokenStream::files.
    int line = 0;
    int column = 0;
    int length = 0;

    bool is(QStringView spelling) const { return text == spelling; }

    /// Another token in this one's place. `spelling` must outlive it.
    Token respelled(QStringView spelling, TokenKind newKind) const
    {
        return {.text = spelling,
                .kind = newKind,
                .fromMacro = true,
                .isAdded = true,
                .file = file,
                .line = line,
                .column = column,
                .length = length};
    }
};

inline constexpr qsizetype sourceSizeLimit = 4 << 20;
inline constexpr int includeDepthLimit = 32;
inline constexpr int bracketDepthLimit = 256;

} // namespace lambent::glsl
