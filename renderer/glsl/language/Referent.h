#pragma once

#include "language/CodeModel.h"

#include <span>

namespace lambent::language {

/// What a name stands for. It points into a unit, and has at most one of its three parts.
struct Referent {
    const glsl::Unit* unit = nullptr;
    const glsl::Symbol* symbol = nullptr;
    const glsl::Struct::Member* member = nullptr;
    const glsl::MacroDefinition* macro = nullptr;
    glsl::Type owner; ///< The type that a member or a swizzle is taken from.

    explicit operator bool() const { return symbol || member || macro; }
    const glsl::Token& token() const
    {
        return macro ? macro->name : unit->token(symbol ? symbol->token : member->token);
    }
    Location location() const { return unit->stream.locate(token()); }
    bool isBuiltIn() const;
    /// Whether it is declared in a file that the user can edit.
    bool isUsers() const { return !isBuiltIn() && unit->stream.isUsers(token()); }
};

/// `index` is among CodeModel::tokensOf(file).
Referent resolve(CodeModel& model, const StageModel& stage, const QString& file, size_t index);
/// What that name would stand for at a token of the stage.
Referent lookUp(const StageModel& stage, QStringView name, Index token);
/// The type of what is before the dot at `index` of the file's tokens.
glsl::Type typeBeforeDot(CodeModel& model, const StageModel& stage, const QString& file, size_t index);

/// The index of the first token on the line of the one at `index`.
size_t startOfLine(std::span<const glsl::Token> tokens, size_t index);
Location placeOf(const QString& file, const glsl::Token& token);

} // namespace lambent::language
