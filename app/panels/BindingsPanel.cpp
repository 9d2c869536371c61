#include "panels/BindingsPanel.h"

#include "look/Widgets.h"
#include "panels/BindingRow.h"
#include "planning/Wiring.h"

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

std::vector<SharedSource> sourcesOf(const QString& owner, const BuildReport& build)
{
    std::vector<SharedSource> sources;
    for (const ProgramReport& program : build.programs)
        if (ownerOf(program.name) == owner)
            sources.push_back(program.source);
    return sources;
}

std::vector<const glsl::Input*> ownInputsOf(const std::vector<SharedSource>& sources)
{
    std::vector<const glsl::Input*> inputs;
    QSet<QString> keys; // Several programs may declare one input.
    for (const int rank : {0, 1, 2, 3}) {
        for (const SharedSource& source : sources) {
            for (const glsl::Input& input : source->inputs) {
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

/// The picture or the target that a sampler reads, whatever its binding says.
QString pictureOn(const glsl::Input& input, const Program& program, const std::map<QString, QString>& targets)
{
    const auto own = program.textures.find(input.name);
    const auto found =
        own != program.textures.end() ? own : std::ranges::find_if(program.textures, [&](const auto& entry) {
            return entry.first.startsWith("buffer") && entry.first.section('.', 1) == input.name;
        });
    if (found != program.textures.end() && input.type.name == "sampler2D")
        return found->second.source;
    return targets.contains(input.name) ? targets.at(input.name) : QString();
}

QString describeLibrary(const std::vector<SharedSource>& sources)
{
    QStringList names;
    for (const SharedSource& source : sources)
        for (const glsl::Input& input : source->inputs)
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
    const QString owner = workspace().selection.placeIn(scene()).name;
    const Program& program = *findProgram(scene(), owner);
    const std::vector<SharedSource> sources = sourcesOf(owner, workspace().preview.bound());
    std::vector<const glsl::Input*> inputs = ownInputsOf(sources);
    const auto targets =
        sources.empty() ? std::map<QString, QString>() : targetsReadBy(owner, *sources.front(), scene());
    const auto guesses = std::ranges::count_if(inputs, [&](const glsl::Input* input) {
        return input->isRead && input->binding.origin == Origin::Guessed &&
               pictureOn(*input, program, targets).isEmpty();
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
        const auto kept = program.bindings.find(inputs[i]->key());
        const bool chosen = kept != program.bindings.end() && kept->second.origin == Origin::Chosen &&
                            inputs[i]->takes(kept->second.meaning);
        m_rows[i]->showInput(*inputs[i], chosen ? kept->second : inputs[i]->binding,
                             pictureOn(*inputs[i], program, targets));
    }
    m_library->setText(describeLibrary(sources));
    m_library->setVisible(!m_library->text().isEmpty());
}

void BindingsPanel::choose(const QString& key, const std::optional<Binding>& binding)
{
    const QString owner = workspace().selection.placeIn(scene()).name;
    history().edit("change a binding", [&](Scene& edited) {
        Bindings& bindings = findProgram(edited, owner)->bindings;
        if (binding)
            bindings[key] = *binding;
        else
            bindings.erase(key);
    });
    if (!binding)
        workspace().document.inferredBindings().forgetInput(owner, key);
}

} // namespace lambent
