#include "panels/BindingRow.h"

#include "base/Paths.h"
#include "fields/ValueEditor.h"
#include "look/Widgets.h"
#include "scene/Scene.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>

namespace lambent {
namespace {

constexpr int slotsPerKind = highestBindingIndex + 1;

void choose(QComboBox& dropdown, int data)
{
    dropdown.setCurrentIndex(dropdown.findData(data));
    dropdown.setToolTip(dropdown.accessibleName() + ": " + dropdown.currentText());
    dropdown.view()->setMinimumWidth(dropdown.view()->sizeHintForColumn(0) + 30);
}

} // namespace

BindingRow::BindingRow(QWidget* parent)
    : QWidget(parent), m_name(new QLabel(this)), m_mark(mutedLabel({}, this)),
      m_reset(iconButton("reset", "Let Lambent work it out", this))
{
    m_source = addDropdown("Source", [](Binding& binding, int data) {
        binding.meaning = static_cast<Meaning>(data);
        binding.scale = 1;
    });
    m_order = addDropdown("Order", [](Binding& binding, int data) { binding.transposed = data != 0; });
    m_slot = addDropdown("Light", [](Binding& binding, int data) {
        binding.lights = static_cast<LightKind>(data / slotsPerKind);
        binding.index = data % slotsPerKind;
    });
    m_space =
        addDropdown("Space", [](Binding& binding, int data) { binding.space = static_cast<Space>(data); });
    m_source->setMinimumWidth(1);
    for (QComboBox* option : {m_order, m_slot, m_space})
        option->setFixedWidth(fontMetrics().horizontalAdvance("Tangent") + 32);
    m_order->addItem("M × v", 0);
    m_order->addItem("v × M", 1);
    m_name->setTextFormat(Qt::PlainText);
    m_name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_mark->setWordWrap(false);
    m_reset->setIconSize({13, 13});
    m_reset->setStyleSheet("padding: 0");
    connect(m_reset, &QToolButton::clicked, this, [this] { Q_EMIT chosen(m_input.key(), std::nullopt); });

    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(1);
    for (const QList<QWidget*>& line :
         {QList<QWidget*>{m_name, m_mark, m_reset}, {m_source, m_slot, m_space, m_order}}) {
        auto* row = new QHBoxLayout;
        rows->addLayout(row);
        row->setSpacing(3);
        for (QWidget* widget : line)
            row->addWidget(widget, widget == line.first() ? 1 : 0);
    }
}

QComboBox* BindingRow::addDropdown(const QString& name, const std::function<void(Binding&, int)>& apply)
{
    constexpr int visibleItems = 24;
    QComboBox* dropdown = makeDropdown(this);
    dropdown->setAccessibleName(name);
    dropdown->setMaxVisibleItems(visibleItems);

    connect(dropdown, &QComboBox::activated, this, [this, dropdown, apply] {
        Binding binding = m_input.binding;
        apply(binding, dropdown->currentData().toInt());
        binding.origin = Origin::Chosen;
        Q_EMIT chosen(m_input.key(), binding);
    });
    return dropdown;
}

void BindingRow::showInput(const glsl::Input& input, const Binding& binding, const QString& picture)
{
    const auto shown = [](const glsl::Input& each) {
        return std::tuple(each.key(), each.type, each.isRead, each.elements.size());
    };
    if (shown(input) == shown(m_input) && binding == m_input.binding && picture == m_picture)
        return;
    m_picture = picture;
    m_input = input;
    m_input.binding = binding;
    setObjectName("bindings." + input.key());
    setAccessibleName(input.name);
    const QString storage = input.kind == glsl::InputKind::Uniform ? "uniform " : "in ";
    m_name->setText(input.name +
                    (input.elements.size() > 1 ? QString("  ×%1").arg(input.elements.size()) : QString()));
    m_name->setToolTip(
        plainToolTip(storage + toString(input.type) + ' ' + input.name +
                     (binding.scale != 1 ? QString("\nMultiplied by %1").arg(binding.scale) : QString())));
    const bool guess = input.isRead && picture.isEmpty() && binding.origin == Origin::Guessed;
    m_mark->setText(!input.isRead                         ? "not read"
                    : !guess                              ? ""
                    : binding.meaning == Meaning::Control ? "not understood"
                                                          : "guess");
    m_mark->setProperty("role", guess ? "badge" : "muted");
    m_mark->setStyleSheet({}); // Makes the new role count.
    m_reset->setVisible(binding.origin == Origin::Chosen);
    listSources();
    listOptions();
    m_source->setEnabled(picture.isEmpty());
    if (!picture.isEmpty())
        m_source->setItemText(m_source->currentIndex(), fileNameOf(picture) + ", from the Shader panel");
}

void BindingRow::listSources()
{
    m_source->clear();
    QString group;
    for (const MeaningInfo& info : allMeanings()) {
        const bool control = info.meaning == Meaning::Control;
        if (!m_input.takes(info.meaning) && !control)
            continue;
        if (const QString own = QString(info.key).section('.', 0, 0);
            std::exchange(group, own) != own && m_source->count() > 0)
            m_source->insertSeparator(m_source->count());
        const bool varying = m_input.kind == glsl::InputKind::Varying;
        m_source->addItem(!control                   ? info.label
                          : varying                  ? "Nothing"
                          : m_input.type.isNumeric() ? info.label
                                                     : "A picture, or white",
                          static_cast<int>(info.meaning));
    }
    choose(*m_source, static_cast<int>(m_input.binding.meaning));
}

void BindingRow::listOptions()
{
    const Binding& binding = m_input.binding;
    const bool varying = m_input.kind == glsl::InputKind::Varying;
    m_space->clear();
    for (const char* space : {"World", "View", "Model", "Tangent"})
        if (varying || m_space->count() < static_cast<int>(Space::Tangent))
            m_space->addItem(space, m_space->count());
    choose(*m_space, static_cast<int>(binding.space));
    m_space->setVisible(m_input.isInSpace());

    m_slot->clear();
    const bool ofLight = infoOf(binding.meaning).is(MeaningInfo::OfLight);
    for (int kind = 0; const char* name : {"Any", "Point", "Sun", "Spot"}) {
        const int count = binding.meaning == Meaning::LightCount ? 1 : std::max(maxLights, binding.index + 1);
        for (int i = 0; i < count && ofLight; ++i)
            m_slot->addItem(count == 1 ? name : QString("%1 %2").arg(name).arg(i + 1), kind * slotsPerKind + i);
        ++kind;
    }
    for (int i = 0; i < int{bufferCount} && binding.meaning == Meaning::Buffer; ++i)
        m_slot->addItem(bufferKey(static_cast<size_t>(i)).right(1), i);
    choose(*m_slot, (ofLight ? static_cast<int>(binding.lights) * slotsPerKind : 0) + binding.index);
    m_slot->setVisible(m_slot->count() > 0);

    choose(*m_order, binding.transposed ? 1 : 0);
    m_order->setVisible(m_input.type.columns > 1 && binding.meaning != Meaning::Control && !varying);
}

} // namespace lambent
