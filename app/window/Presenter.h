#pragma once

#include "window/Presentation.h"
#include "window/WindowLayout.h"

namespace lambent {

/// Starts and ends presenting, and has the commands that go with it.
class Presenter : public QObject {
    Q_OBJECT
public:
    Presenter(const WindowParts& parts, WindowLayout& layout) : m_parts(parts), m_layout(layout) {}

    void addCommands(QMenu& menu, QToolBar& toolBar);

Q_SIGNALS:
    /// The presenter's clicker asks for that many steps further on.
    void stepWanted(int step);

private:
    void setPresenting(bool presenting);

    const WindowParts& m_parts;
    WindowLayout& m_layout;
    std::unique_ptr<Presentation> m_presentation;
};

} // namespace lambent
