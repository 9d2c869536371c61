#pragma once

#include "preview/Clock.h"

#include <QWidget>

namespace lambent {

/// Play, pause and scrub.
class Timeline : public QWidget {
    Q_OBJECT
public:
    Timeline(Clock& clock, QWidget* parent);
};

} // namespace lambent
