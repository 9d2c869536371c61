#pragma once

#include "language/CodeModel.h"

namespace lambent::language {

struct Completion {
    enum class Kind { Variable, Function, Type, Word, File };

    QString name;
    Kind kind = Kind::Word;
    QString detail; ///< Its type, in a word.
    QString declaration;
    QString comment;
    QString include; ///< The line that it needs, if it is from a library file that is not included yet.
};

struct Completions {
    std::vector<Completion> items; ///< The likeliest first. They are not narrowed to what has been typed.
    int column = 0;                ///< Where the text that they replace begins.
    int includeLine = 1;           ///< A new #include goes before this line.
};

/// What may be written at that place. In a comment that is only annotations.
Completions complete(CodeModel& model, const Location& place, bool inComment);

} // namespace lambent::language
