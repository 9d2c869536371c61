#pragma once

#include "course/Course.h"
#include "preview/Preview.h"
#include "window/FileCommands.h"
#include "window/Notice.h"

// Each returns a child of `parent` that shows itself when it has something to say.

namespace lambent {

/// Asks which version of a file to keep when it changed both here and on disk.
Notice* makeConflictNotice(Document& document, QWidget* parent);

/// Offers a student the edits that a revision of the lesson has displaced.
Notice* makeRevisionNotice(Course& course, FileCommands& files, QWidget* parent);
/// Says that unsaved work would not survive a crash, and why.
Notice* makeJournalNotice(Document& document, QWidget* parent);

/// Says why nothing is being drawn, and offers the way on.
Notice* makeRenderingNotice(Preview& preview, const std::function<void()>& restart, QWidget* parent);

} // namespace lambent
