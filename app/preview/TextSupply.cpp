#include "preview/TextSupply.h"

namespace lambent {

TextSupply::TextSupply(Document& document) : m_document(document)
{
    connect(&document, &Document::opened, this, &TextSupply::endScrub);
    connect(&document.sources(), &SourceSet::changed, this, &TextSupply::release); // Saving, for one.
    connect(&document.sources(), &SourceSet::textChanged, this, [this](bool typed) {
        const bool holds = typed && m_onRequest && !m_scrubbing;
        if (std::exchange(m_holdsEdits, holds) != holds)
            Q_EMIT changed();
    });
}

Snapshot TextSupply::takeSnapshot()
{
    Snapshot snapshot = m_document.snapshot();
    if (!m_holdsEdits && m_scrub.places.empty())
        m_given = snapshot.sources;
    snapshot.sources = m_given;
    snapshot.scrub = m_scrub;
    return snapshot;
}

void TextSupply::setOnRequest(bool onRequest)
{
    if (std::exchange(m_onRequest, onRequest) != onRequest)
        release();
}

void TextSupply::release()
{
    if (std::exchange(m_holdsEdits, false))
        Q_EMIT changed();
}

void TextSupply::beginScrub(glsl::Scrub scrub)
{
    m_given = m_document.sources().texts();
    m_scrub = std::move(scrub);
    m_scrubbing = true;
    m_holdsEdits = false;
    Q_EMIT changed();
}

void TextSupply::setScrubValues(std::vector<double> values)
{
    if (!m_scrub.places.empty())
        m_scrub.values = std::move(values);
    Q_EMIT changed();
}

void TextSupply::compileEachStep()
{
    m_scrub = {};
    Q_EMIT changed();
}

void TextSupply::endScrub()
{
    m_scrubbing = false;
    m_holdsEdits = false;
    compileEachStep();
}

} // namespace lambent
