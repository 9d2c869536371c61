#pragma once

#include "document/Document.h"

namespace lambent {

/// Decides which text the renderer gets. That is the editor's, unless a number is being scrubbed or the user
/// compiles on request.
class TextSupply : public QObject {
    Q_OBJECT
public:
    explicit TextSupply(Document& document);

    /// The document's, with that text.
    Snapshot takeSnapshot();

    void setOnRequest(bool onRequest);
    /// Whether there are edits that wait for release().
    bool holdsEdits() const { return m_holdsEdits; }
    void release();

    /// Until endScrub(), the renderer keeps the text as it is now, and gets only the values.
    void beginScrub(glsl::Scrub scrub);
    void setScrubValues(std::vector<double> values);
    /// The renderer cannot feed those numbers, so each step is compiled.
    void compileEachStep();
    void endScrub();

Q_SIGNALS:
    void changed();

private:
    Document& m_document;
    glsl::Sources m_given;
    glsl::Scrub m_scrub; ///< The numbers of m_given that are being scrubbed.
    bool m_onRequest = false;
    bool m_holdsEdits = false;
    bool m_scrubbing = false;
};

} // namespace lambent
