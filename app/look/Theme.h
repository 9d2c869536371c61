#pragma once

#include <QIcon>

namespace lambent {

/// Styles the whole application.
void applyTheme(bool dark, bool highContrast = false);

/// Returns one of Lambent's icons. Without a color it is drawn in the text color of whichever theme is on.
QIcon icon(const QString& name, const QColor& color = {});

} // namespace lambent
