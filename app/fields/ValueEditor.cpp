#include "fields/ValueEditor.h"

#include "base/Paths.h"
#include "look/Widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QWheelEvent>

namespace lambent {
namespace {

template <class Control>
class SingleEditor : public ValueEditor {
public:
    SingleEditor(const PropertyInfo& info, QWidget* parent) : ValueEditor(parent), m_control(new Control(this))
    {
        auto* layout = new QHBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(m_control);
        m_control->setAccessibleName(info.label);
        m_control->setFocusPolicy(Qt::StrongFocus);
    }

protected:
    Control& control() const { return *m_control; }

private:
    Control* m_control;
};

class PanelComboBox : public QComboBox {
public:
    explicit PanelComboBox(QWidget* parent) : QComboBox(parent)
    {
        setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
        setMaxVisibleItems(16);
    }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

QString titleOf(const QString& choice)
{
    static const QHash<QString, QString> special{{"", "None"},
                                                 {"bufferA", "Buffer A"},
                                                 {"bufferB", "Buffer B"},
                                                 {"bufferC", "Buffer C"},
                                                 {"bufferD", "Buffer D"},
                                                 {"aces", "ACES"},
                                                 {"agx", "AgX"},
                                                 {"neutral", "PBR Neutral"},
                                                 {"rgba8", "RGBA8"},
                                                 {"rgba16f", "RGBA16F"},
                                                 {"rgba32f", "RGBA32F"},
                                                 {"uv-grid", "UV grid"},
                                                 {"faces", "Six faces"}};
    return special.value(choice, choice.isEmpty() || choice != choice.toLower()
                                     ? choice
                                     : choice[0].toUpper() + choice.mid(1).replace('-', ' '));
}

class ToggleEditor : public SingleEditor<QCheckBox> {
public:
    ToggleEditor(const PropertyInfo& info, QWidget* parent) : SingleEditor(info, parent)
    {
        connect(&control(), &QCheckBox::clicked, this, [this](bool on) { Q_EMIT edited({{on ? 1.0 : 0.0}}); });
    }

    void showValue(const FieldValue& value, bool /*srgb*/) override
    {
        control().setChecked(value.numbers[0] != 0);
    }
};

class ChoiceEditor : public SingleEditor<PanelComboBox> {
public:
    ChoiceEditor(const PropertyInfo& info, QWidget* parent) : SingleEditor(info, parent)
    {
        for (const QString& choice : info.choices)
            control().addItem(titleOf(choice));
        connect(&control(), &QComboBox::activated, this,
                [this](int index) { Q_EMIT edited({{static_cast<double>(index)}}); });
    }

    void showValue(const FieldValue& value, bool /*srgb*/) override
    {
        control().setCurrentIndex(
            static_cast<int>(std::clamp<double>(value.numbers[0], -1, control().count())));
    }
};

class TextEditor : public SingleEditor<QLineEdit> {
public:
    TextEditor(const PropertyInfo& info, QWidget* parent) : SingleEditor(info, parent)
    {
        // Each key reaches the scene at once, so that saving or leaving cannot miss it.
        connect(&control(), &QLineEdit::textEdited, this, [this](const QString& text) {
            if (!std::exchange(m_typing, true))
                Q_EMIT gestureBegan();
            Q_EMIT edited({.text = text});
        });
        connect(&control(), &QLineEdit::editingFinished, this, [this] {
            if (std::exchange(m_typing, false))
                Q_EMIT gestureEnded();
        });
    }

    void showValue(const FieldValue& value, bool /*srgb*/) override
    {
        if (control().text() == value.text)
            return;
        control().setText(value.text);
        control().setCursorPosition(0);
    }

private:
    bool m_typing = false;
};

/// The built-in choices, the present file if there is one, and a way to pick another.
class SourceEditor : public SingleEditor<PanelComboBox> {
public:
    SourceEditor(const PropertyInfo& info, QWidget* parent) : SingleEditor(info, parent), m_info(info)
    {
        if (m_info.choices.isEmpty())
            m_info.choices << "";
        connect(&control(), &QComboBox::activated, this, &SourceEditor::choose);
        list();
    }

    void showValue(const FieldValue& value, bool /*srgb*/) override
    {
        if (std::exchange(m_source, value.text) != m_source || value.placeholder != m_placeholder) {
            m_placeholder = value.placeholder;
            list();
        }
    }

private:
    void list()
    {
        control().clear();
        for (const QString& choice : std::as_const(m_info.choices))
            control().addItem(choice.isEmpty() && !m_placeholder.isEmpty() ? m_placeholder : titleOf(choice));
        const bool isFile = !m_info.choices.contains(m_source);
        if (isFile)
            control().addItem(fileNameOf(m_source));
        control().addItem("Choose a file…");
        control().setCurrentIndex(
            static_cast<int>(isFile ? m_info.choices.size() : m_info.choices.indexOf(m_source)));
        control().setToolTip(isFile ? plainToolTip(m_source) : QString());
    }

    void choose(int index)
    {
        if (index < m_info.choices.size()) {
            Q_EMIT edited({.text = m_info.choices[index]});
        } else if (index == control().count() - 1) {
            list();
            auto* dialog = new QFileDialog(
                this, m_info.label, m_source.contains('/') ? folderOf(m_source) : QString(), m_info.fileFilter);
            dialog->setAttribute(Qt::WA_DeleteOnClose);
            dialog->setFileMode(QFileDialog::ExistingFile);
            connect(dialog, &QFileDialog::fileSelected, this,
                    [this](const QString& path) { Q_EMIT edited({.text = path}); });
            dialog->open();
        }
    }

    PropertyInfo m_info;
    QString m_source;
    QString m_placeholder;
};

} // namespace

QComboBox* makeDropdown(QWidget* parent)
{
    return new PanelComboBox(parent);
}

ValueEditor* makeValueEditor(const FieldSpec& spec, QWidget* parent)
{
    switch (spec.info.kind) {
    case PropertyKind::Toggle:
        return new ToggleEditor(spec.info, parent);
    case PropertyKind::Choice:
        return new ChoiceEditor(spec.info, parent);
    case PropertyKind::Text:
        return new TextEditor(spec.info, parent);
    case PropertyKind::File:
        return new SourceEditor(spec.info, parent);
    default:
        return makeNumberEditor(spec, parent);
    }
}

} // namespace lambent
