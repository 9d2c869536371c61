#pragma once

#include <QTextBlock>

// A fold is a run of hidden lines under one that opens a brace or a comment. It has no other state.

namespace lambent::folding {

bool canFold(const QTextBlock& line);
bool isFolded(const QTextBlock& line);
void toggle(const QTextBlock& line);

/// The line itself if it can fold, the next if that is only its brace, or else the innermost one around it.
QTextBlock foldAround(const QTextBlock& line);

/// Folds every outermost block or, if any is folded, opens all.
void toggleAll(QTextDocument& document);

/// Opens the folds that hide any of the lines from `first` to `last`, or hang on one that can no longer fold.
void reveal(const QTextBlock& first, const QTextBlock& last);

/// The next line that shows.
QTextBlock nextShown(const QTextBlock& line);

} // namespace lambent::folding
