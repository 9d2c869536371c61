#include "panels/BindingsPanel.h"

#include "look/Widgets.h"
#include "panels/BindingRow.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace lambent {
namespace {

constexpr size_t mostRows = 96;

/// The lighting leads, and the matrices and attributes, which are seldom in doubt, follow.
int rankOf(const glsl::Input& input)
{
    return !input.isRead ? 3 : input.kind == glsl::InputKind::Attribute ? 2 : input.type.columns > 1 ? 1 : 0;
}

std::vector<const glsl::Input*> ownInputsOf(const BuildReport& build)
{
    std::vector<const glsl::Input*> inputs;
    QSet<QString> keys; // Several programs may declare one input.
    for (const int rank : {0, 1, 2, 3}) {
        for (const ProgramReport& program : build.programs) {
            for (const glsl::Input& input : program.source->inputs) {
                if (rankOf(input) == rank && !input.fromLibrary && !keys.contains(input.key()) &&
                    (input.isRead || !input.fromDialect)) {
                    keys << input.key();
                    inputs.push_back(&input);
                }
            }
        }
    }
    return inputs;
}

QString pictureOn(const glsl::Input& input, const Scene& scene)
{
    const auto own = scene.textures.find(input.name);
    const auto found =
        own != scene.textures.end() ? own : std::ranges::find_if(scene.textures, [&](const auto& entry) {
            return entry.first.startsWith("buffer") && entry.first.section('.', 1) == input.name;
        });
    return found != scene.textures.end() && input.type.name == "sampler2D" ? found->second.source : QString();
}

QString describeLibrary(const BuildReport& build)
{
    QStringList names;
    for (const ProgramReport& program : build.programs)
        for (const glsl::Input& input : program.source->inputs)
            if (input.fromLibrary && input.isRead && !input.name.startsWith("lambent"))
                names << input.name.section('.', 0, 0);
    names.removeDuplicates();
    return names.isEmpty() ? QString()
                           : "The library feeds these itself, in world space: " + names.join(", ") + '.';
}

} // namespace

BindingsPanel::BindingsPanel(const Workspace& workspace, QWidget* parent)
    : Inspector(workspace, parent), m_summary(mutedLabel({}, this)), m_rowsWidget(new QWidget(this)),
      m_library(mutedLabel({}, this))
{
    QToolButton* again = iconButton(
        "reset", "Work the bindings out again from the text as it is now. Your own choices stay", this);
    again->setObjectName("infer-again");
    auto* top = new QHBoxLayout(add(new QWidget(this)));
    top->setContentsMargins({});
    top->addWidget(m_summary, 1);
    top->addWidget(again);
    auto* rows = new QVBoxLayout(add(m_rowsWidget));
    rows->setContentsMargins({});
    rows->setSpacing(5);
    add(m_library);
    connect(again, &QToolButton::clicked, &workspace.document.inferredBindings(), &InferredBindings::forget);
}

void BindingsPanel::refresh(const Section& /*root*/)
{
    const BuildReport& build = workspace().preview.bound();
    std::vector<const glsl::Input*> inputs = ownInputsOf(build);
    const auto guesses = std::ranges::count_if(inputs, [this](const glsl::Input* input) {
        return input->isRead && input->binding.origin == Origin::Guessed &&
               pictureOn(*input, scene()).isEmpty();
    });
    m_summary->setText(
        QString("%1 input%2, %3 guessed%4")
            .arg(inputs.size())
            .arg(inputs.size() == 1 ? "" : "s", guesses > 0 ? QString::number(guesses) : "none",
                 inputs.size() > mostRows ? QString("; the first %1 are shown").arg(mostRows) : ""));
    inputs.resize(std::min(inputs.size(), mostRows));

    while (m_rows.size() > inputs.size()) {
        m_rows.back()->hide();
        m_rows.back()->deleteLater();
        m_rows.pop_back();
    }
    while (m_rows.size() < inputs.size()) {
        m_rowsWidget->layout()->addWidget(m_rows.emplace_back(new BindingRow(m_rowsWidget)));
        connect(m_rows.back(), &BindingRow::chosen, this, &BindingsPanel::choose);
    }
    for (size_t i = 0; i < inputs.size(); ++i) {
        // A choice shows at once, before the renderer has answered.
        const auto kept = scene().bindings.find(inputs[i]->key());
        const bool chosen = kept != scene().bindings.end() && kept->second.origin == Origin::Chosen &&
                            inputs[i]->takes(kept->second.meaning);
        m_rows[i]->showInput(*inputs[i], chosen ? kept->second : inputs[i]->binding,
                             pictureOn(*inputs[i], scene()));
    }
    m_library->setText(describeLibrary(build));
    m_library->setVisible(!m_library->text().isEmpty());
}

void BindingsPanel::choose(const QString& key, const std::optional<Binding>& binding)
{
    history().edit("change a binding", [&](Scene& edited) {
        if (binding)
            edited.bindings[key] = *binding;
        else
            edited.bindings.erase(key);
    });
    if (!binding)
        workspace().document.inferredBindings().forgetInput(key);
}

} // namespace lambent
