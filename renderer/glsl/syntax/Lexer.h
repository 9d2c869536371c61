#pragma once

#include "syntax/TokenStream.h"

namespace lambent::glsl {

/// Splits one file into tokens. The text, its comments and any complaint are kept in `stream`.
std::vector<Token> lex(const QString& text, int file, TokenStream& stream);

/// Names a stray character, with the one that was probably meant.
Diagnostic describeStray(const Token& token, const TokenStream& stream);

} // namespace lambent::glsl
