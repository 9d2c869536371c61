#include "window/PresetCommands.h"

#include "look/Widgets.h"
#include "panels/Gallery.h"
#include "window/MenuCommand.h"

#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>

namespace lambent {

PresetCommands::PresetCommands(const WindowParts& parts, QToolBar& toolBar) : m_parts(parts)
{
    QMenu& menu = *m_parts.window.menuBar()->addMenu("&Presets");
    const QAction* gallery = addCommand(menu, "presets", "&Gallery…", "Ctrl+E", [this] { showGallery(); });
    QAction* previous =
        addCommand(menu, "previous", "&Previous Preset", "Alt+Left", [this] { stepPreset(-1); });
    QAction* next = addCommand(menu, "next", "&Next Preset", "Alt+Right", [this] { stepPreset(1); });
    QAction* reset = addCommand(menu, "reset", "&Reset Preset…", {},
                                [this] { m_parts.files.resetPreset(QString(m_parts.document().preset())); });
    connect(&m_parts.document(), &Document::changed, reset, [this, reset] {
        reset->setEnabled(!m_parts.document().preset().isEmpty() && m_parts.document().isModified());
    });

    m_presetButton = new QToolButton(&toolBar);
    m_presetButton->setIcon(gallery->icon());
    m_presetButton->setToolTip(gallery->toolTip());
    m_presetButton->setAccessibleName("Presets");
    m_presetButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_presetButton->setProperty("framed", true);
    m_presetButton->setMinimumWidth(220);
    connect(m_presetButton, &QToolButton::clicked, this, &PresetCommands::showGallery);
    connect(&m_parts.document(), &Document::changed, m_presetButton, [this] { followDocument(); });
    toolBar.addAction(previous);
    toolBar.addWidget(m_presetButton);
    toolBar.addActions({next, reset});
    toolBar.addSeparator();
}

void PresetCommands::showGallery()
{
    if (!m_gallery) {
        m_gallery = new Gallery(m_parts.document(), &m_parts.window);
        connect(m_gallery, &Gallery::chosen, this,
                [this](const QString& preset) { m_parts.files.open({preset}); });
        connect(m_gallery, &Gallery::resetRequested, &m_parts.files, &FileCommands::resetPreset);
    }
    m_gallery->popUp(m_presetButton->mapToGlobal(QPoint(-100, m_presetButton->height() + 4)));
}

void PresetCommands::stepPreset(int step)
{
    const std::vector<Preset> presets = listPresets();
    const auto current = std::ranges::find(presets, m_parts.document().preset(), &Preset::id);
    const auto index = current == presets.end()
                           ? 0
                           : (current - presets.begin() + step + std::ssize(presets)) % std::ssize(presets);
    m_parts.files.open({presets[static_cast<size_t>(index)].id});
}

void PresetCommands::followDocument()
{
    const Document& document = m_parts.document();
    const QString title = document.preset().isEmpty()
                              ? "Presets"
                              : m_presetButton->fontMetrics().elidedText(document.title(), Qt::ElideRight, 170);
    m_presetButton->setText(' ' + withoutMnemonics(title));
}

} // namespace lambent
