#include "panels/PassesPanel.h"

#include "document/PassEdits.h"
#include "look/Widgets.h"
#include "panels/BufferView.h"
#include "panels/ChecklistField.h"
#include "panels/PassList.h"
#include "scene/SceneDescription.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QInputDialog>
#include <QLabel>
#include <QMenu>
#include <QRegularExpression>
#include <QToolButton>

namespace lambent {
namespace {

void attempt(QWidget* parent, const std::function<void()>& edit)
{
    try {
        edit();
    } catch (const Failure& failure) {
        showError(parent, "That does not fit in this scene.", failure.diagnostic().text);
    }
}

std::vector<ChecklistField::Choice> objectChoicesOf(const Scene& scene)
{
    std::vector<ChecklistField::Choice> choices{{opaqueObjects, "All that do not blend"}};
    for (int object = 0; object <= std::ssize(scene.props); ++object)
        choices.push_back({keyOfObject(object), titleOf({.object = object})});
    choices.push_back({keyOfObject(floorIndex), "Floor"});
    return choices;
}

} // namespace

void listPassTemplates(QMenu& menu, const Workspace& workspace)
{
    menu.setToolTipsVisible(true);
    // They are read when they are first wanted, and not while the window opens.
    QObject::connect(&menu, &QMenu::aboutToShow, &menu, [&menu, workspace] {
        for (const PassTemplate& one : menu.isEmpty() ? listPassTemplates() : std::vector<PassTemplate>()) {
            const auto add = [&menu, workspace, id = one.id] {
                attempt(menu.parentWidget(), [&] {
                    workspace.selection.selectProgram(programNameOf(Pass{addPasses(workspace.document, id)}));
                });
            };
            menu.addAction(one.title, &menu, add)->setToolTip(plainToolTip(one.description));
        }
    });
}

PassesPanel::PassesPanel(const Workspace& workspace, QWidget* parent)
    : Inspector(workspace, parent), m_add(iconButton("add", "Add a pass", this)),
      m_remove(iconButton("remove", "Remove this pass", this)),
      m_up(iconButton("earlier", "Run this pass earlier", this)),
      m_down(iconButton("later", "Run this pass later", this)),
      m_list(new PassList(workspace.preview.inspection(), this))
{
    m_add->setPopupMode(QToolButton::InstantPopup);
    m_add->setMenu(new QMenu(m_add));
    listPassTemplates(*m_add->menu(), workspace);
    QBoxLayout* heading = addHeading("Passes");
    for (QWidget* button : {m_up, m_down, m_remove, m_add})
        heading->addWidget(button);
    add(m_list);
    m_hint = add(mutedLabel(
        "The main pass draws each object with its shader. Add another for an outline, a post effect, "
        "a shadow map or a compute shader.",
        this));
    m_name = add(new PropertyForm(workspace, this, {"name"}));
    m_into =
        add(new ChecklistField("Into", "A target for each of the shader's outputs, in the order of checking.",
                               "The picture", "New Target…", this));
    m_objects = add(new ChecklistField("Objects", "The objects that it draws.", "All", {}, this));
    m_form = add(new PropertyForm(workspace, this, {"instances", "primitive", "vertices", "light", "groups"}));
    m_output = add(makeDropdown(this));
    m_output->setAccessibleName("Target or buffer");
    m_target = add(new PropertyForm(workspace, this));
    m_buffer = add(new PropertyForm(workspace, this));
    m_table = add(new BufferView(workspace.preview.inspection(), this));
    connectEdits();
}

void PassesPanel::connectEdits()
{
    connect(m_list, &QListWidget::currentRowChanged, this, &PassesPanel::select);
    connect(m_list, &PassList::switched, this, [this](int index, bool on) {
        attempt(this, [&] {
            editPass(history(), on ? "switch a pass on" : "switch a pass off", index,
                     [on](Pass& pass) { pass.enabled = on; });
        });
    });
    connect(m_remove, &QToolButton::clicked, this, [this] { removePass(history(), selectedIndex()); });
    for (const int step : {-1, 1})
        connect(step < 0 ? m_up : m_down, &QToolButton::clicked, this, [this, step] {
            attempt(this, [&] { movePass(history(), selectedIndex(), selectedIndex() + step); });
        });
    connect(m_into, &ChecklistField::edited, this, [this](const QStringList& names) { change("into", names); });
    connect(m_into, &ChecklistField::moreWanted, this, &PassesPanel::askForTarget);
    connect(m_objects, &ChecklistField::edited, this,
            [this](const QStringList& names) { change("objects", names); });
    for (PropertyForm* form : {m_name, m_form})
        form->redirect([this](const QString& key, const PropertyValue& value) { change(key, value); });
    connect(m_output, &QComboBox::activated, this, &PassesPanel::follow);
}

void PassesPanel::setInView(bool inView)
{
    workspace().preview.inspection().ask([inView](Questions& questions) {
        questions.wantsPasses = inView;
        questions.buffer.clear();
    });
    if (inView)
        follow();
}

int PassesPanel::selectedIndex() const
{
    const std::vector<Pass> passes = passesOf(scene());
    auto selected = std::ranges::find(passes, m_selected, &Pass::name);
    if (selected == passes.end())
        selected = std::ranges::find_if(passes, &Pass::isMain);
    return static_cast<int>(selected - passes.begin());
}

void PassesPanel::select(int index)
{
    if (index < 0)
        return;
    const Pass pass = passesOf(scene()).at(static_cast<size_t>(index));
    m_selected = pass.name;
    workspace().selection.selectProgram(m_followed =
                                            pass.program.hasShaders() ? programNameOf(pass) : mainName);
    follow();
}

void PassesPanel::change(const QString& key, const PropertyValue& value)
{
    const int index = selectedIndex();
    const auto* name = key == "name" ? std::get_if<QString>(&value) : nullptr;
    // On the way to a new name the text may pass through one that cannot be had.
    if (name && (name->trimmed().isEmpty() || std::ranges::count(passesOf(scene()), *name, &Pass::name) > 0))
        return;
    if (name)
        m_selected = *name;
    attempt(this, [&] {
        editPass(history(), "change a pass", index, [&](Pass& pass) {
            Scene alone;
            alone.passes = {pass};
            describe(alone).property(QString("passes.0." + key))->set(value);
            pass = alone.passes.front();
        });
    });
    if (name)
        select(index);
}

void PassesPanel::askForTarget()
{
    static const QRegularExpression identifier("^[A-Za-z_]\\w*$");
    const QString name =
        QInputDialog::getText(this, "New Target", "Its name, which a sampler of the same name reads:")
            .trimmed();
    const QStringList into = passesOf(scene()).at(static_cast<size_t>(selectedIndex())).into;
    if (!name.isEmpty() && !name.contains(identifier))
        showError(this, "That cannot be a target's name.",
                  "A sampler has to be named like it, so use letters, digits and _.");
    else if (!name.isEmpty() && !into.contains(name))
        change("into", into + QStringList{name});
}

void PassesPanel::refresh(const Section& /*root*/)
{
    Scene copy = scene();
    const std::vector<Pass>& passes = copy.passes = passesOf(copy);
    if (const QString program = workspace().selection.program(); std::exchange(m_followed, program) != program)
        m_selected = program.startsWith("passes.") ? program.section('.', 1) : mainName;
    const int index = selectedIndex();
    const auto selected = passes.begin() + index;
    m_list->showPasses(passes, index);
    m_up->setEnabled(index > 0);
    m_down->setEnabled(index + 1 < std::ssize(passes));
    m_remove->setEnabled(!selected->isMain());
    for (QWidget* button : {m_up, m_down, m_remove})
        button->setVisible(passes.size() > 1);
    m_hint->setVisible(passes.size() == 1);

    std::vector<ChecklistField::Choice> targets;
    for (const QString& name : targetNamesOf(copy))
        targets.push_back({name, name});
    m_into->showList(selected->into, targets);
    // A compute shader's images are found by their names.
    m_into->setVisible((passes.size() > 1 && selected->draw != Draw::Compute) || !selected->into.isEmpty());
    m_objects->showList(selected->objects, objectChoicesOf(copy));
    m_objects->setVisible(selected->draw == Draw::Objects && !selected->vertices && !scene().passes.empty());
    const Section root = describe(copy);
    for (PropertyForm* form : {m_name, m_form})
        form->refresh(root, QString("passes.%1").arg(index));
    showOutputs(*selected, copy);
}

void PassesPanel::showOutputs(const Pass& pass, Scene copy)
{
    QStringList targets = pass.into;
    std::vector<std::pair<QString, QVariant>> entries;
    const BuildReport& build = workspace().preview.bound();
    if (const std::optional<size_t> program = build.indexOf(programNameOf(pass))) {
        const glsl::Resources& resources = build.programs[*program].source->resources;
        for (const glsl::Resources::Image& image : resources.images)
            targets << (image.isWritten ? image.name : QString());
        for (const glsl::Resources::Block& block : resources.blocks) {
            if (block.isWritten) {
                entries.emplace_back("Buffer: " + block.name, "buffers." + block.name);
                copy.buffers.try_emplace(block.name);
            }
        }
    }
    targets.removeDuplicates();
    for (const QString& name : std::as_const(targets))
        if (copy.targets.contains(name))
            entries.emplace_back("Target: " + name, "targets." + name);
    showEntries(*m_output, entries, m_output->currentData());
    m_output->setVisible(!entries.empty());

    const QString path = m_output->currentData().toString();
    const bool isBuffer = path.startsWith("buffers.");
    const Section root = describe(copy);
    m_target->refresh(root, path.startsWith("targets.") ? path : "none");
    m_buffer->refresh(root, isBuffer ? path : "none");
    m_table->showBuffer(isBuffer && pass.enabled ? path.section('.', 1) : QString(), pass.name);
}

} // namespace lambent
